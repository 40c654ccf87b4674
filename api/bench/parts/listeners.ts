// A program of its own, so that reading thousands of sockets does not delay the timing of orders.
// It shares its cores with the server, so it finds the volume in the bytes and parses nothing else.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';

/** When a socket heard of each volume, in milliseconds since 1970. */
export type Heard = { at: number; volume: number }[];

const AT_ONCE = 100;
const VOLUME = /"type":"odds_update"[^}]*?"volume":"([\d.]+)"/g;
const EMPTY_PING = '\x89\x00';
const MASKED_EMPTY_PONG = Buffer.from([0x8a, 0x80, 0, 0, 0, 0]);

const [address = '', count = '0'] = process.argv.slice(2);
const { host, hostname, port } = new URL(address);
const buffer = Buffer.alloc(64 * 1024);
const heard: Heard[] = [];

function handshake(): string {
  const key = randomBytes(16).toString('base64');
  const upgrade = 'Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13';
  return `GET /ws HTTP/1.1\r\nHost: ${host}\r\n${upgrade}\r\nSec-WebSocket-Key: ${key}\r\n\r\n`;
}

function listen(): Promise<void> {
  const own: Heard = [];
  heard.push(own);
  return new Promise((opened) => {
    function callback(length: number): boolean {
      const at = performance.timeOrigin + performance.now();
      const text = buffer.toString('latin1', 0, length);
      if (text.startsWith('HTTP/1.1 101')) opened();
      else if (text.startsWith('HTTP/')) throw new Error(`A socket was refused: ${text}`);
      if (text.includes(EMPTY_PING)) socket.write(MASKED_EMPTY_PONG);
      for (const [, volume] of text.matchAll(VOLUME)) own.push({ at, volume: Number(volume) });
      return true;
    }
    const socket = connect({ host: hostname, port: Number(port), onread: { buffer, callback } });
    socket.write(handshake());
  });
}

while (heard.length < Number(count)) await Promise.all(Array.from({ length: AT_ONCE }, listen));
process.send?.('ready');
await once(process, 'message');
process.send?.(heard, () => process.exit());
