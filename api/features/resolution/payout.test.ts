// A large payout in a real process, which is killed in the middle of it.
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { markets, type Exchange } from '../../exchange/index.ts';
import { byCallerId, transactions } from '../../ledger/index.ts';
import { openDatabase } from '../../platform/db/database.ts';
import { fromDecimal } from '../../shared/money.ts';
import { ownHunch, usd } from '../../testing/hunch.ts';
import { buildServer, serveHunch } from '../../testing/process.ts';
import { placeOrder } from '../trading/index.ts';

const HOLDERS = 10_000;
const AT_A_TIME = 500;
const TIMEOUT_MS = 600_000;

beforeAll(buildServer);

/** Gives each account $1 of the house's cash, to bet on YES. Answers with the shares bought. */
async function bet(ledger: Exchange, house: string, marketId: string, accounts: string[]) {
  const amount = usd(1);
  await ledger.submit({
    kind: 'test_stakes',
    idempotency: byCallerId(house, accounts[0]!, {}),
    needs: { balances: [`cash:${house}`] },
    decide(draft) {
      const line = { type: 'deposit', amount, status: 'completed' } as const;
      for (const accountId of accounts) {
        draft.post([{ from: `cash:${house}`, to: `cash:${accountId}`, amount }]);
        draft.addTransaction({ ...line, accountId, cashChange: amount });
      }
      const cashChange = -amount * BigInt(accounts.length);
      draft.addTransaction({ ...line, accountId: house, cashChange });
      return null;
    },
  });
  const order = {
    id: 'bet',
    marketId,
    outcome: 'YES',
    side: 'buy',
    position: 'yes',
    amount,
  } as const;
  return Promise.all(
    accounts.map(async (accountId) => {
      const { filledShares } = await ledger.submit(placeOrder(accountId, order));
      return { accountId, amount: fromDecimal(filledShares) };
    }),
  );
}

test(
  'each of 10,000 holders is paid once through a kill -9, while another market trades',
  async () => {
    const hunch = await ownHunch();
    const [operator, trader] = [await hunch.operator(), await hunch.signUp({ cash: usd(10) })];
    const [large, other] = [
      await hunch.openMarket({ liquidity: 50_000 }),
      await hunch.openMarket(),
    ];
    const marketId = large.id;
    const accounts = Array.from({ length: HOLDERS }, (_, index) => `holder-${HOLDERS + index}`);
    const owed = [];
    for (let from = 0; from < HOLDERS; from += AT_A_TIME) {
      const some = accounts.slice(from, from + AT_A_TIME);
      owed.push(...(await bet(hunch.deps.ledger, operator.user.id, marketId, some)));
    }
    const { settings } = hunch.deps;
    await hunch.stop();

    const { db, close } = await openDatabase(settings);
    onTestFinished(close);
    const payouts = () =>
      transactions
        .model(db)
        .find({ marketId, type: 'payout' }, { _id: 0, accountId: 1, amount: 1 })
        .sort('accountId')
        .lean();
    const env = {
      MONGODB_URI: settings.mongoUri!,
      HUNCH_DATA_DIR: settings.dataDir,
      HUNCH_SESSION_SECRET: settings.sessionSecret!,
    };

    const server = await serveHunch(env);
    const ruling = { marketId, outcome: 'YES', evidence: 'It rained.' };
    await operator.via(server).call('POST /api/markets/:marketId/resolution', ruling);
    for (let order = 0; order < 3; order += 1) {
      expect((await trader.via(server).buy(other, { amount: 1 })).status).toBe('filled');
    }
    await server.kill('SIGKILL');

    // The payout began before the orders were sent, and had not ended when they were answered.
    const paidBefore = (await payouts()).length;
    expect(paidBefore).toBeGreaterThan(0);
    expect(paidBefore).toBeLessThan(HOLDERS);

    const successor = await serveHunch(env);
    const isPaidOut = () => markets.model(db).exists({ _id: marketId, paidOut: true });
    await expect.poll(isPaidOut, { timeout: TIMEOUT_MS, interval: 250 }).toBeTruthy();
    await successor.pressCtrlC();

    expect(await payouts()).toEqual(owed);
    await hunch.start();
    expect(await trader.cash()).toBe(usd(7));
    expect(await hunch.audit()).toEqual([]);
  },
  TIMEOUT_MS,
);
