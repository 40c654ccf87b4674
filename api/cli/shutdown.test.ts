import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { beforeAll, expect, test } from 'vitest';
import { orders } from '../exchange/index.ts';
import { Listener } from '../testing/listener.ts';
import { buildServer, serveHunch } from '../testing/process.ts';
import { scratchDatabase, scratchFolder } from '../testing/scratch.ts';
import { Trader, usd } from '../testing/trader.ts';

const CLIENTS = 16;
const MOST_ORDERS = 20_000;

beforeAll(buildServer);

test.skipIf(process.platform === 'win32')(
  'SIGTERM under load answers every order that it took, and says goodbye to sockets',
  async () => {
    const { db, uri } = await scratchDatabase();
    const hunch = await serveHunch({
      HUNCH_DATA_DIR: await scratchFolder(),
      MONGODB_URI: uri,
      HUNCH_RATE_LIMITS: 'off',
    });
    const ada = await Trader.signUp(hunch, { cash: usd(2000) });
    const market = await ada.createMarket();
    const socket = await Listener.connect(ada);

    // The server has this one in hand, but its body comes only after the signal.
    const slow = request(`${hunch.url}/api/orders`, {
      method: 'POST',
      headers: { Cookie: ada.cookie, 'Content-Type': 'application/json', Expect: '100-continue' },
    });
    await once(slow, 'continue');

    let answered = 0;
    const clients = Array.from({ length: CLIENTS }, async () => {
      for (; answered < MOST_ORDERS; answered += 1) await ada.buy(market, { amount: '0.01' });
    });
    const endings = Promise.allSettled(clients);
    await expect.poll(() => answered).toBeGreaterThan(4 * CLIENTS);
    const exitCode = hunch.kill('SIGTERM');

    const turnedAway = {
      status: 'rejected',
      reason: { message: expect.stringMatching(/fetch|reach/) },
    };
    expect(await endings).toMatchObject(clients.map(() => turnedAway));
    const order = { marketId: market.id, outcome: 'yes', side: 'buy', amount: '1' };
    const [answer] = (await once(
      slow.end(JSON.stringify({ id: randomUUID(), ...order })),
      'response',
    )) as [IncomingMessage];
    expect(answer.resume().statusCode).toBe(200);

    expect(await exitCode).toBe(0);
    expect(hunch.stderr).toMatch(/Stopping\n$/);
    expect(socket.closeCode).toBe(1001);
    expect(await db.collection(orders.name).countDocuments()).toBe(answered + 1);
  },
);
