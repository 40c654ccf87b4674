// A program of its own, so that reading thousands of sockets does not delay the timing of orders.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { ServerMessage } from '../../shared/live.ts';

/** When a socket heard of each volume, in milliseconds since 1970. */
export type Heard = { at: number; volume: number }[];

const AT_ONCE = 100;
const [url = '', count = '0'] = process.argv.slice(2);
const heard: Heard[] = [];

async function listen(): Promise<void> {
  const own: Heard = [];
  heard.push(own);
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`);
  socket.on('message', (data: Buffer) => {
    const message = JSON.parse(data.toString()) as ServerMessage;
    if (message.type !== 'odds_update') return;
    own.push({ at: performance.timeOrigin + performance.now(), volume: Number(message.volume) });
  });
  await once(socket, 'open');
}

while (heard.length < Number(count)) await Promise.all(Array.from({ length: AT_ONCE }, listen));
process.send?.('ready');
await once(process, 'message');
process.send?.(heard, () => process.exit());
