import type { Socket, SocketListener } from '../../http/sockets.ts';
import type { Deps } from '../deps.ts';
import { BookStream } from './book-stream.ts';
import { Client } from './client.ts';
import { NoticeStream } from './notice-stream.ts';
import { OddsStream } from './odds-stream.ts';
import { PrivateStream } from './private-stream.ts';

/** Turns the ledger's batches into messages. Returns what takes in each new socket. */
export function liveUpdates(deps: Deps): (socket: Socket) => SocketListener {
  const odds = new OddsStream();
  const books = new BookStream(deps.ledger);
  const own = new PrivateStream(deps);
  const inboxes = new NoticeStream(deps.db);

  deps.ledger.onBatch((batch) => {
    books.publish(batch);
    odds.publish(batch);
    own.publish(batch);
  });

  return (socket) => {
    const { userId } = socket;
    const leaveOdds = odds.join(socket);
    if (userId) own.sockets.join(userId, socket);
    if (userId) inboxes.join(userId, socket);
    return new Client(socket, books, () => {
      leaveOdds();
      if (userId) own.sockets.leave(userId, socket);
      if (userId) inboxes.leave(userId, socket);
    });
  };
}
