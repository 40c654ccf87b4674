import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import type { ServerMessage } from '../shared/live.ts';
import type { Agent } from './agent.ts';

type MessageOf<Type> = Extract<ServerMessage, { type: Type }>;

/** A client of `/ws` that keeps all it hears, until the end of the test. */
export class Listener {
  readonly messages: ServerMessage[] = [];
  closeCode: number | undefined;

  private constructor(readonly socket: WebSocket) {
    socket.on('message', (data: Buffer) => {
      this.messages.push(JSON.parse(data.toString()) as ServerMessage);
    });
    socket.on('close', (code) => (this.closeCode = code));
  }

  static async connect(agent: Agent, headers: Record<string, string> = {}): Promise<Listener> {
    const url = `${agent.server.url.replace('http', 'ws')}/ws`;
    const listener = new Listener(
      new WebSocket(url, { headers: { Cookie: agent.cookie, ...agent.headers, ...headers } }),
    );
    await once(listener.socket, 'open');
    onTestFinished(() => listener.socket.terminate());
    return listener;
  }

  send(message: unknown): void {
    this.socket.send(JSON.stringify(message));
  }

  all<Type extends ServerMessage['type']>(type: Type): MessageOf<Type>[] {
    return this.messages.filter((message): message is MessageOf<Type> => message.type === type);
  }

  /** Waits until there are so many messages of a type, and gives the last of them. */
  async heard<Type extends ServerMessage['type']>(type: Type, count = 1): Promise<MessageOf<Type>> {
    await expect.poll(() => this.all(type).length).toBeGreaterThanOrEqual(count);
    return this.all(type)[count - 1]!;
  }
}
