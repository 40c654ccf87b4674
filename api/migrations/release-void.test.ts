// The fixture was written by commit 31cc59b, running api/testing/record-release-void.ts.
import { expect, test } from 'vitest';
import { holdings } from '../exchange/index.ts';
import { ownHunch, Trader, usd } from '../testing/hunch.ts';
import { scratchDatabase, scratchFolder } from '../testing/scratch.ts';
import { readStoredHunch, unpackStoredHunch } from '../testing/stored-hunch.ts';

test("format 2's half-paid void finishes at its opening prices, and its proposed void refunds", async () => {
  const stored = await readStoredHunch(new URL('fixtures/format-2-void.json.gz', import.meta.url));
  const { marketId, sessionSecret, time } = stored;
  const [{ db, uri }, dataDir] = await Promise.all([scratchDatabase(), scratchFolder()]);
  await unpackStoredHunch(stored, db, dataDir);
  expect(await holdings.model(db).distinct('status', { marketId })).toEqual(['active', 'settled']);
  const before = usd((stored.reads['/api/portfolio'] as { cash: string }).cash);

  const env = { MONGODB_URI: uri, HUNCH_DATA_DIR: dataDir, HUNCH_SESSION_SECRET: sessionSecret };
  const hunch = await ownHunch({ env, now: () => time });
  const ann = new Trader(hunch);
  for (const [name, value] of stored.trader.cookies) ann.cookies.set(name, value);

  await expect.poll(() => ann.cash()).toBe(before + usd(50 * 0.4));
  expect((await ann.call('GET /api/markets/:marketId', { marketId })).outcomes).toMatchObject([
    { payout: '0.4', voidPayout: '0.4' },
    { payout: '0.6', voidPayout: '0.6' },
  ]);

  const standing = async () => (await ann.call('GET /api/portfolio/proposals'))[0]!;
  await expect.poll(async () => (await standing()).proposal?.payouts).toEqual(['0', '0']);
  const cash = await ann.cash();
  await hunch.resolve(await standing(), { void: true });
  expect(await ann.cash()).toBe(cash + usd(20));
  expect(await hunch.audit()).toEqual([]);
});
