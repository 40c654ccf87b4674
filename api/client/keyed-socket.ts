import { WebSocket } from 'ws';

/** The class that the reconnecting socket makes its connections from. Node 20 has none of its own. */
export function socketSending(
  headers: Record<string, string>,
  onRefused: (status: number) => void,
): unknown {
  return class extends WebSocket {
    constructor(url: string) {
      super(url, { headers });
      // An abandoned handshake ends in an error, by when its other listeners have been removed.
      this.on('error', () => undefined);
      this.on('unexpected-response', (_, { statusCode = 0 }) => {
        this.terminate();
        onRefused(statusCode);
      });
    }

    /** A polite close would wait 30 s for a peer that has gone silent, and keep the program alive. */
    override close(): void {
      this.terminate();
    }
  };
}
