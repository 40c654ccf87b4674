// What holders and operators do about a result that is not yet final.
import { creatorOf, holdings, markets, type ExchangeCommand } from '../../exchange/index.ts';
import { amendAsOperator } from '../../features/markets/wording.ts';
import { acceptProposal } from '../../features/resolution/acceptances.ts';
import { confirmProposal, decideResult } from '../../features/resolution/rulings.ts';
import { setTrusted } from '../../features/resolution/trust.ts';
import { byOperator, chooseRuling } from './governing.ts';
import type { Action } from './world.ts';

const reason = 'Simulated';

export const judge: Action = (world, trader) => {
  const { chance } = world.scene;
  const market = chance.pickIfAny(
    world.tables.all(markets).filter(({ proposal, payouts }) => proposal && !payouts),
  );
  if (!market?.proposal) return;
  const named = { marketId: market._id, proposalId: market.proposal.id };
  // Some operators trade too.
  const operatorId = chance.pick(['operator', 'second operator', trader.id]);
  const waits = { waitMs: chance.between(1, 3_000), windowMs: chance.below(8_000) };
  const operator = { operatorId, isSoleOperator: false, ...waits };
  const act = (kind: string, command: ExchangeCommand<null>) => (): void =>
    world.client.send({ kind, handle: byOperator(world, command) });

  function accept(): void {
    const held = world.tables.liveIn(holdings, named.marketId);
    for (const accountId of new Set(held.map((holding) => holding.accountId))) {
      if (chance.of(0.1)) continue;
      const command = acceptProposal({ ...named, accountId });
      world.client.send({ kind: 'acceptance', handle: ({ ledger }) => ledger.submit(command) });
    }
  }

  const mark = { accountId: creatorOf(market), reason };
  const amendment = { marketId: market._id, rules: world.newId(), reason };
  chance.weighted([
    [4, accept],
    [2, act('trust mark', setTrusted(operatorId, mark, chance.of(0.7)))],
    [1, act('confirmation', confirmProposal(named, operator, reason))],
    [1, act('waiting ruling', decideResult(market._id, operator, chooseRuling(chance, market)))],
    [1, act('amendment', amendAsOperator(operatorId, amendment))],
  ])();
};
