import { encodeMessage, type Socket } from '../../http/sockets.ts';
import type { ChangeListener } from '../../platform/db/watch.ts';
import type { ServerMessage } from '../../shared/live.ts';
import { Rooms } from './rooms.ts';

/** Changes within this time go out as one message. */
const MERGE_MS = 50;

/**
 * Tells sockets that something outside the ledger, such as an inbox, has changed and can be read
 * again. It listens to the database only while a socket has joined.
 */
export class UpdateStream {
  private readonly rooms = new Rooms<Socket>();
  private readonly untold = new Set<string>();
  private listening: AbortController | undefined;

  constructor(
    private readonly watch: (listener: ChangeListener, stopping: AbortSignal) => Promise<void>,
    private readonly messageFor: (key: string) => ServerMessage,
  ) {}

  join(key: string, socket: Socket): void {
    this.rooms.join(key, socket);
    if (this.listening) return;
    this.listening = new AbortController();
    const listener = {
      changed: (changed: string) => this.tell(changed),
      missed: () => this.rooms.keys().forEach((each) => this.tell(each)),
    };
    void this.watch(listener, this.listening.signal);
  }

  leave(key: string, socket: Socket): void {
    this.rooms.leave(key, socket);
    if (!this.rooms.isEmpty) return;
    this.listening?.abort();
    this.listening = undefined;
  }

  private tell(key: string): void {
    if (!this.rooms.has(key)) return;
    if (this.untold.size === 0) setTimeout(() => this.flush(), MERGE_MS);
    this.untold.add(key);
  }

  private flush(): void {
    for (const key of this.untold) {
      const encoded = [encodeMessage(this.messageFor(key))];
      for (const socket of this.rooms.members(key)) socket.send(encoded);
    }
    this.untold.clear();
  }
}
