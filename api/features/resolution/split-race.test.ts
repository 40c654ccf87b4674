import { expect, test } from 'vitest';
import { ONE } from '../../shared/money.ts';
import { HOUR } from '../../shared/time.ts';
import { usd, useHunch } from '../../testing/hunch.ts';
import { proposeAsCreator } from './commands.ts';
import { decideResult } from './rulings.ts';

const hunch = useHunch();

test('a result that was read before a new outcome landed is refused', async () => {
  const outcomes = [{ name: 'Reds' }, { name: 'Blues' }, { name: 'Other', other: true }];
  const [operator, market] = [await hunch.operator(), await hunch.openMarket({ outcomes })];
  const [marketId, operatorId] = [market.id, operator.user.id];
  await (await hunch.signUp({ cash: usd(10) })).buy(market, { outcome: 'Other', amount: 10 });
  const late = { id: 'late', marketId, name: 'Greens', probability: 0.1, reason: 'Qualified' };
  await operator.call('POST /api/markets/:marketId/outcomes', late);

  const stale = { kind: 'winner' as const, payouts: [0n, 0n, ONE], evidence: 'As reported' };
  const judge = { operatorId, isSoleOperator: true, waitMs: HOUR, windowMs: HOUR };
  for (const command of [
    decideResult(marketId, judge, stale),
    decideResult(marketId, { ...judge, waitMs: 0 }, stale),
    proposeAsCreator(marketId, operatorId, stale, HOUR),
  ]) {
    await expect(hunch.deps.ledger.submit(command)).rejects.toMatchObject({
      code: 'market_changed',
    });
  }
});
