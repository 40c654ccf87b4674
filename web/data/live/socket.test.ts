import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { LiveSocket, type SocketOptions } from '#shared/client/live-socket';
import { SocketServer, until } from './testing/socketServer.ts';

let server: SocketServer;
beforeEach(async () => {
  server = await new SocketServer().start();
});
afterEach(async () => {
  vi.useRealTimers();
  await server.stop();
});

function connect(options: Partial<SocketOptions> = {}) {
  const onMessage = vi.fn();
  const socket = new LiveSocket(
    { url: server.url, WebSocket, ...options },
    { onMessage, onStatus: vi.fn() },
  );
  onTestFinished(() => socket.close());
  socket.open();
  return { socket, onMessage };
}

test('a socket closed during its retry wait stays closed, and opens once when asked', async () => {
  let attempts = 0;
  class CountedSocket extends WebSocket {
    constructor(url: string) {
      super(url);
      attempts++;
    }
  }
  const { socket, onMessage } = connect({ WebSocket: CountedSocket });
  await until(() => expect(socket.status).toBe('open'));

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  await server.stop();
  while (socket.status === 'open') await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(2_999);
  socket.close();
  await server.start();
  socket.check();
  await vi.advanceTimersByTimeAsync(60_000);
  vi.useRealTimers();
  expect([attempts, socket.status]).toEqual([1, 'closed']);

  socket.open();
  await until(() => expect(socket.status).toBe('open'));
  server.send({ type: 'heartbeat', seq: {} });
  await until(() => expect(onMessage).toHaveBeenCalledOnce());
  expect([attempts, server.clientCount]).toEqual([2, 1]);
});

test('a dropped connection comes back by itself', async () => {
  const { socket } = connect({ retryMs: 10 });
  await until(() => expect(socket.status).toBe('open'));
  server.dropClients();
  await until(() => expect([server.handshakes, socket.status]).toEqual([2, 'open']));
});

test('a device that wakes after a missed heartbeat connects anew at once', async () => {
  const { socket } = connect();
  await until(() => expect(socket.status).toBe('open'));
  socket.check();
  expect(socket.status).toBe('open');

  vi.setSystemTime(Date.now() + 60_000);
  socket.check();
  await until(() => expect([server.handshakes, socket.status]).toEqual([2, 'open']));
});

test('a message that cannot be read is only logged', async () => {
  const logged = vi.spyOn(console, 'error').mockReturnValue();
  const { socket, onMessage } = connect();
  await until(() => expect(socket.status).toBe('open'));
  server.send('{');
  server.send({ type: 'heartbeat', seq: {} });
  await until(() => expect(onMessage).toHaveBeenCalledOnce());
  expect(logged).toHaveBeenCalledOnce();
  logged.mockRestore();
});
