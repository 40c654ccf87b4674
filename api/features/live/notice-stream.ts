import { encodeMessage, type Socket } from '../../http/sockets.ts';
import type { ServerMessage } from '../../shared/live.ts';
import type { Deps } from '../deps.ts';
import { watchInboxes } from '../notifications/index.ts';
import { Rooms } from './rooms.ts';

/** Changes within this time go out as one message. */
const MERGE_MS = 50;
const MESSAGE = encodeMessage({ type: 'notices_updated' } satisfies ServerMessage);

/** Tells each trader that their inbox has changed. It listens only while someone is signed in. */
export class NoticeStream {
  private readonly rooms = new Rooms<Socket>();
  private readonly sockets = new Set<Socket>();
  private readonly untold = new Set<Socket>();
  private listening: AbortController | undefined;

  constructor(private readonly db: Deps['db']) {}

  join(userId: string, socket: Socket): void {
    this.rooms.join(userId, socket);
    this.sockets.add(socket);
    if (this.listening) return;
    this.listening = new AbortController();
    const listener = {
      changed: (accountId: string) => this.tell(this.rooms.members(accountId)),
      missed: () => this.tell([...this.sockets]),
    };
    void watchInboxes(this.db, listener, this.listening.signal);
  }

  leave(userId: string, socket: Socket): void {
    this.rooms.leave(userId, socket);
    this.sockets.delete(socket);
    if (this.sockets.size > 0) return;
    this.listening?.abort();
    this.listening = undefined;
  }

  private tell(sockets: Socket[]): void {
    if (this.untold.size === 0 && sockets.length > 0) setTimeout(() => this.flush(), MERGE_MS);
    for (const socket of sockets) this.untold.add(socket);
  }

  private flush(): void {
    for (const socket of this.untold) socket.send([MESSAGE]);
    this.untold.clear();
  }
}
