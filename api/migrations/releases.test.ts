// fixtures/format-1.json.gz was written by commit c1b0ef1, running api/testing/record-release.ts.
import { expect, test } from 'vitest';
import { ownHunch, PASSWORD, Trader, usd } from '../testing/hunch.ts';
import { scratchDatabase, scratchFolder } from '../testing/scratch.ts';
import { unpackStoredHunch } from '../testing/stored-hunch.ts';
import { FORMAT_VERSION, formatOf } from './index.ts';

test('a database of format 1 opens whole, answers as it did, and trades on', async () => {
  const [{ db, uri }, dataDir] = await Promise.all([scratchDatabase(), scratchFolder()]);
  const fixture = new URL('fixtures/format-1.json.gz', import.meta.url);
  const stored = await unpackStoredHunch(fixture, db, dataDir);
  const hunch = await ownHunch({
    env: { MONGODB_URI: uri, HUNCH_DATA_DIR: dataDir, HUNCH_SESSION_SECRET: stored.sessionSecret },
    now: () => stored.time,
  });
  expect(await formatOf(db)).toBe(FORMAT_VERSION);
  const ann = new Trader(hunch);
  for (const [name, value] of stored.trader.cookies) ann.cookies.set(name, value);
  expect(await hunch.audit()).toEqual([]);

  // The writes come first, so that the reads also show that none was done again.
  for (const { path, body, answer } of stored.writes) {
    expect(await (await ann.post(path, body)).json(), path).toMatchObject(answer as object);
  }
  for (const [path, answer] of Object.entries(stored.reads)) {
    expect(await (await ann.fetch(path)).json(), path).toMatchObject(answer as object);
  }
  expect(await ann.call('GET /api/reserves')).toMatchObject({ onChain: '1299.5', owed: '1299.5' });

  const market = await ann.call('GET /api/markets/:marketId', { marketId: stored.marketId });
  const newcomer = await hunch.signUp({ cash: usd(500) });
  await newcomer.buy(market, { outcome: 'NO', amount: 400 });
  expect(await ann.call('GET /api/orders/:id', { id: 'resting' })).toMatchObject({
    status: 'filled',
    filledAmount: '3',
  });
  expect(await ann.sell(market, { all: true })).toMatchObject({ status: 'filled' });
  await hunch.resolve(market, { outcome: 'NO' });

  const { email, walletAddress } = stored.trader;
  await ann.call('POST /api/auth/login', { email, password: PASSWORD });
  const withdrawal = { id: 'again', walletAddress, amount: '20', password: PASSWORD };
  await ann.call('POST /api/withdrawals', withdrawal);
  await expect
    .poll(() => ann.call('GET /api/withdrawals/:id', { id: 'again' }))
    .toMatchObject({ status: 'completed' });
  expect(await hunch.audit()).toEqual([]);
});
