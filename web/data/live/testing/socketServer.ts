import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { vi } from 'vitest';
import { WebSocketServer } from 'ws';
import type { ClientMessage, ServerMessage } from '#shared/live';

export function until(check: () => void): Promise<void> {
  return vi.waitFor(check, { timeout: 20_000, interval: 10 });
}

/** A WebSocket server on loopback that says only what a test tells it to. */
export class SocketServer {
  readonly received: ClientMessage[] = [];
  handshakes = 0;
  private port = 0;
  private server: WebSocketServer | undefined;

  get url(): string {
    return `ws://127.0.0.1:${this.port}/ws`;
  }

  get clientCount(): number {
    return this.server?.clients.size ?? 0;
  }

  /** Starts again on the port that it had. */
  async start(): Promise<this> {
    this.server = new WebSocketServer({ host: '127.0.0.1', port: this.port });
    this.server.on('connection', (client) => {
      this.handshakes++;
      client.on('message', (data: Buffer) => {
        this.received.push(JSON.parse(data.toString()) as ClientMessage);
      });
    });
    await once(this.server, 'listening');
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  send(message: ServerMessage | string): void {
    const text = typeof message === 'string' ? message : JSON.stringify(message);
    this.server?.clients.forEach((client) => client.send(text));
  }

  dropClients(): void {
    this.server?.clients.forEach((client) => client.terminate());
  }

  async stop(): Promise<void> {
    this.dropClients();
    await new Promise((resolve) => this.server?.close(resolve));
  }
}
