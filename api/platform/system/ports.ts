import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** Listens for a moment, and throws what a server that listened there would meet. */
export async function tryListening(port: number, host: string): Promise<void> {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  await once(server, 'listening');
  await once(server.close(), 'close');
}

export function isPortFree(port: number): Promise<boolean> {
  return tryListening(port, LOOPBACK).then(
    () => true,
    () => false,
  );
}

/** Below the ports that systems lend to outgoing connections, so it is likely to stay free. */
export async function findFreePort(): Promise<number> {
  for (let attempt = 0; attempt < 100; attempt += 1) {
    const port = randomInt(20_000, 27_000);
    if (await isPortFree(port)) return port;
  }
  throw new Error(`Found no free port on ${LOOPBACK}`);
}
