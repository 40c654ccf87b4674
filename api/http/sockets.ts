import { STATUS_CODES, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Logger } from 'pino';
import { WebSocketServer, type WebSocket } from 'ws';
import { ERROR_STATUS, HunchError } from '../shared/errors.ts';
import { HEARTBEAT_INTERVAL_MS } from '../shared/live.ts';
import type { Identity } from './admission.ts';
import type { App } from './app.ts';
import { SignedInSockets } from './signed-in-sockets.ts';

export const MAX_MESSAGE_BYTES = 32 * 1024;
/** A client that has left this much unread is dropped before it costs more memory. */
const MAX_UNSENT_BYTES = 4 * 1024 * 1024;

const MAX_UNANSWERED_PINGS = 3;

export interface Socket {
  userId: string | undefined;
  /** False once the session or key that opened the socket has ended. */
  isSignedIn: () => Promise<boolean>;
  send: (text: string) => void;
  close: (code: number, reason: string) => void;
}

export interface SocketListener {
  message: (text: string) => void;
  /** Called every heartbeat interval. */
  beat: () => void;
  closed: () => void;
}

export interface SocketOptions {
  app: App;
  log: Logger;
  accept: (socket: Socket) => SocketListener;
  heartbeatMs?: number;
}

function turnAway(stream: Duplex, status: number): void {
  stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\nConnection: close\r\n\r\n`);
}

/** Serves `/ws` on the HTTP server's own port. Returns the way to drop every client. */
export function serveSockets(server: Server, options: SocketOptions): () => void {
  const { app, log, accept, heartbeatMs = HEARTBEAT_INTERVAL_MS } = options;
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  const signedIn = new SignedInSockets();
  app.onAccountChange((userId) => signedIn.recheck(userId));

  function connect(client: WebSocket, identity: Identity | null): void {
    if (identity) signedIn.add(client, identity);
    const listener = accept({
      userId: identity?.userId,
      isSignedIn: async () => identity !== null && (await identity.isLive()),
      send(text) {
        if (client.bufferedAmount > MAX_UNSENT_BYTES) client.terminate();
        else client.send(text);
      },
      close: (code, reason) => client.close(code, reason),
    });

    let unansweredPings = 0;
    const heartbeat = setInterval(() => {
      unansweredPings += 1;
      if (unansweredPings > MAX_UNANSWERED_PINGS) client.terminate();
      else client.ping();
      listener.beat();
    }, heartbeatMs);

    client.on('pong', () => (unansweredPings = 0));
    client.on('message', (data: Buffer) => listener.message(data.toString()));
    client.on('error', (error) => log.debug({ err: error }, 'A socket broke the protocol'));
    client.on('close', () => {
      clearInterval(heartbeat);
      listener.closed();
    });
  }

  async function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const identity = await app.identify(request);
    sockets.handleUpgrade(request, stream, head, (client) => connect(client, identity));
  }

  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    if (request.url?.split('?')[0] !== '/ws') turnAway(stream, 404);
    else if (!app.isSameSite(request)) turnAway(stream, 403);
    else
      upgrade(request, stream, head).catch((error: unknown) =>
        turnAway(stream, error instanceof HunchError ? ERROR_STATUS[error.code] : 503),
      );
  });

  return () => {
    signedIn.stop();
    sockets.close();
    for (const client of sockets.clients) client.terminate();
  };
}
