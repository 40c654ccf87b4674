import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { onTestFinished } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import type { ServerMessage } from '../shared/live.ts';

/** Answers a request in the server's place. `pass` hands it on after all. */
type Interception = (
  response: ServerResponse,
  pass: (onAnswer: (answer: IncomingMessage) => void) => void,
) => void;

/** A proxy on loopback between a client and a Hunch, which fails as it is told to. */
export class BadNetwork {
  url = '';
  /** When each request arrived, by `performance.now()`. */
  readonly requests: { route: string; at: number }[] = [];
  handshakes = 0;
  refusesSockets = false;
  /** The messages that vanish on their way to the client, while its socket stays open. */
  drops: (message: ServerMessage) => boolean = () => false;
  private readonly waiting: { route: string; intercept: Interception }[] = [];
  private readonly sockets = new WebSocketServer({ noServer: true });

  private constructor(private readonly target: { url: string }) {}

  /** Lasts until the end of the test. */
  static async to(target: { url: string }): Promise<BadNetwork> {
    const network = new BadNetwork(target);
    const server = createServer((incoming, response) => network.forward(incoming, response));
    server.on('upgrade', (incoming, stream, head) => {
      network.handshakes += 1;
      stream.on('error', () => undefined);
      if (network.refusesSockets) stream.destroy();
      else network.connect(incoming, stream, head);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    network.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    onTestFinished(() => {
      network.cutSockets();
      server.close().closeAllConnections();
    });
    return network;
  }

  get openSockets(): number {
    return this.sockets.clients.size;
  }

  cutSockets(): void {
    for (const client of this.sockets.clients) client.terminate();
  }

  heal(): void {
    this.refusesSockets = false;
    this.drops = () => false;
  }

  /** For the next request of a route, such as `POST /api/orders`. Resolves when it has come. */
  intercept(route: string, intercept: Interception): Promise<void> {
    return new Promise((resolve) => {
      this.waiting.push({
        route,
        intercept(response, pass) {
          intercept(response, pass);
          resolve();
        },
      });
    });
  }

  /** The server acts on the request, and the client never hears. */
  loseAnswer(route: string): Promise<void> {
    return this.intercept(route, (response, pass) =>
      pass((answer) => answer.resume().on('end', () => response.destroy())),
    );
  }

  private forward(incoming: IncomingMessage, response: ServerResponse): void {
    const { method = '', url = '', headers } = incoming;
    const route = `${method} ${url.replace(/\?.*/, '')}`;
    this.requests.push({ route, at: performance.now() });
    const pass = (onAnswer: (answer: IncomingMessage) => void) => {
      const onward = request(this.target.url + url, { method, headers }, onAnswer);
      incoming.pipe(onward.on('error', () => response.destroy()));
    };

    const index = this.waiting.findIndex((each) => each.route === route);
    if (index >= 0) this.waiting.splice(index, 1)[0]!.intercept(response, pass);
    else {
      pass((answer) => {
        answer.on('error', () => response.destroy());
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers));
      });
    }
  }

  private connect(incoming: IncomingMessage, stream: Duplex, head: Buffer): void {
    const { authorization } = incoming.headers;
    const server = new WebSocket(`${this.target.url.replace('http', 'ws')}/ws`, {
      headers: authorization ? { authorization } : {},
    });
    server.on('error', () => undefined).on('close', () => stream.destroy());
    stream.on('close', () => server.terminate());
    server.on('open', () => {
      this.sockets.handleUpgrade(incoming, stream, head, (client) => {
        client.on('message', (data: Buffer) => server.send(data.toString()));
        server.on('message', (data: Buffer) => {
          const text = data.toString();
          if (!this.drops(JSON.parse(text) as ServerMessage)) client.send(text);
        });
      });
    });
  }
}
