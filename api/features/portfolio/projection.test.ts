import { expect, onTestFinished, test, vi } from 'vitest';
import { holdings } from '../../exchange/index.ts';
import { MongoStore, rowsWritten } from '../../ledger/index.ts';
import { usd, useHunch } from '../../testing/hunch.ts';

const hunch = useHunch();

test('what a process keeps in memory is what another reads afresh, whichever took the order', async () => {
  const market = await hunch.openMarket({
    outcomes: [{ name: 'A' }, { name: 'B' }, { name: 'C' }],
  });
  const [ann, house] = [await hunch.signUp({ cash: usd(100) }), await hunch.operator()];
  const sibling = await hunch.sibling();
  const there = ann.via(sibling);
  const view = (trader: typeof ann) =>
    Promise.all([
      trader.call('GET /api/portfolio'),
      trader.call('GET /api/markets/:marketId', { marketId: market.id }),
      trader.call('GET /api/markets/:marketId/book', { marketId: market.id }),
    ]);
  const steps = [
    () => there.buy(market, { amount: 20 }),
    () => ann.buy(market, { id: 'bid', shares: 30, limitPrice: '0.3' }),
    () => house.via(sibling).buy(market, { position: 'no', shares: 500, limitPrice: '0.7' }),
    () => there.sell(market, { shares: 5, limitPrice: '0.9' }),
    () => ann.buy(market, { position: 'no', amount: 5 }),
    () => there.sell(market, { all: true }),
    () => ann.buy(market, { outcome: 'B', amount: 7 }),
  ];

  await Promise.all([view(ann), view(there)]);
  for (const step of steps) {
    await step();
    expect(await view(ann)).toEqual(await view(there));
  }

  const remembered = await view(ann);
  expect(remembered[0].realizedPnl).not.toBe('0');
  await sibling.restart();
  expect(await view(there)).toEqual(remembered);
});

test('once any route has shown a payout, the portfolio has it, though it is not yet durable', async () => {
  const [market, ann] = [await hunch.openMarket(), await hunch.signUp({ cash: usd(10) })];
  const { filledShares } = await ann.buy(market, { amount: 10 });
  expect(await ann.cash()).toBe(0n);

  // A slow journal: the payout is in the tables, but is confirmed only once the portfolio is asked.
  // eslint-disable-next-line @typescript-eslint/unbound-method -- each call below gives it a store
  const { commit } = MongoStore.prototype;
  const read = vi.spyOn(hunch.deps.ledger, 'read');
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(MongoStore.prototype, 'commit').mockImplementation(async function (
    this: MongoStore,
    batch,
    primaryEpoch,
  ) {
    if (rowsWritten(batch, holdings).length === 0) return commit.call(this, batch, primaryEpoch);
    const before = await this.durableHead();
    const head = vi.spyOn(this, 'durableHead').mockResolvedValue(before);
    const result = await commit.call(this, batch, primaryEpoch);
    await expect.poll(() => read.mock.calls.at(-1)?.[0].needs.holders).toEqual([ann.user.id]);
    head.mockRestore();
    return result;
  });

  const resolving = hunch.resolve(market, { outcome: market.outcomes[0]!.id });
  await expect
    .poll(async () => (await ann.call('GET /api/portfolio/transactions'))[0]?.type)
    .toBe('payout');

  expect(await ann.cash()).toBe(usd(filledShares));
  await resolving;
});
