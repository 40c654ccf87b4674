import { readFile } from 'node:fs/promises';
import { Keypair } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { feedGame, hoursOn, useFeed } from '../../api/testing/scores-feed.ts';
import { DAY } from '../../api/shared/time.ts';
import { checkAtEveryWidth, checkScreen, see, seeNo, usd, useApp } from './harness.ts';

const feed = useFeed();
const host = Keypair.generate().publicKey.toBase58();
const reason = 'For the season.';
const { hunch, visit } = useApp({
  env: Object.assign(feed.env, { HUNCH_HOUSE_ADDRESS: host, HUNCH_DAILY_POOL_LIMIT: '25000' }),
});

test('the console opens on the business, with what waits in sight, and the house pays out', async () => {
  const [operator, ann] = await Promise.all([hunch.operator(), hunch.signUp({ cash: usd(5_000) })]);
  await hunch.deps.chain.practice!.fund(host, usd(1));
  await operator.call('PUT /api/operator/fees', { rate: '0.07', reason });
  const market = await hunch.openMarket();
  for (const [amount, winner] of [
    [300, 1],
    [120, 0],
    [450, 1],
  ] as const) {
    feed.games = [feedGame({ kickoff: hoursOn(hunch, 5) })];
    await feed.sync(hunch);
    const games = await hunch.visitor.call('GET /api/sports/games');
    const game = games.find((each) => each.market?.status === 'active')!.market!;
    await ann.buy(game, { outcome: game.outcomes[0]!.name, amount });
    await ann.buy(market, { amount: 50 });
    await hunch.resolve(game, { outcome: game.outcomes[winner]!.name });
    hunch.advanceClock(2 * DAY);
  }
  await operator.call('POST /api/operator/markets/:marketId/halt', { marketId: market.id, reason });
  const { total } = await operator.call('GET /api/operator/business');

  const page = await visit('/operator', { as: operator });
  const region = (name: string) => page.getByRole('region', { name });
  const measure = (name: string) => page.getByRole('button', { name });
  await see(measure("House's result"), `+$${Number(total.result).toFixed(2)}`);
  await see(region('Result by kind of market'), /Games\s+\+\$/);
  await see(region('Waiting for you'), 'A market is halted');
  await see(region("The house's money"), 'of $25,000');
  await checkAtEveryWidth(page, 'console business');

  await measure('Traders').click();
  await page.getByRole('radio', { name: '12 months' }).click();
  await expect
    .poll(() => page.getByRole('table', { name: 'Traders over time' }).getByRole('row').count())
    .toBe(12);

  await page.getByRole('button', { name: 'Pay out' }).click();
  const sheet = page.getByRole('dialog');
  await see(sheet, host);
  await sheet.getByLabel('Amount').fill('900,000.00');
  await sheet.getByLabel('Reason').fill(reason);
  await sheet.getByRole('button', { name: 'Send payout' }).click();
  await see(sheet, 'The house has only');
  await checkScreen(page, 'console payout');
  await sheet.getByLabel('Amount').fill('12,50');
  await sheet.getByRole('button', { name: 'Send payout' }).click();
  await seeNo(sheet);
  await see(region("The house's money"), /Payout of \$12\.50[^]*Paid/);

  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download CSV' }).click(),
  ]);
  const { cash } = await operator.call('GET /api/operator/house');
  const text = await readFile(await file.path(), 'utf8');
  expect(text).toContain(',withdrawal,,-12.5,');
  expect(text).toContain(`,closing_balance,,,${cash},`);

  await region('Waiting for you').getByRole('link').click();
  await see(page.getByRole('region', { name: 'Markets section' }), market.title);
});
