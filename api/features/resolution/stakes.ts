import type { Connection } from 'mongoose';
import {
  creatorOf,
  holdings,
  isProvider,
  resolversResult,
  stakesOf,
  type MarketRow,
  type Stake,
} from '../../exchange/index.ts';
import { at } from '../../shared/invariant.ts';
import { resolverOf } from '../../shared/markets/resolvers.ts';
import { max, min, sum, toDecimal, type Micros } from '../../shared/money.ts';
import type { StakesView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { publicProfiles } from '../identity/index.ts';
import { judgeOf, recusal } from './rulings.ts';

const HOLDERS_NAMED = 20;

export async function readStake(
  db: Connection,
  market: MarketRow,
  accountId: string,
): Promise<Stake | undefined> {
  const filter = { marketId: market._id, status: 'active', accountId } as const;
  return stakesOf(market, await holdings.model(db).find(filter).lean()).get(accountId);
}

const swingOf = ({ ifWins }: Stake): Micros => ifWins.reduce(max) - ifWins.reduce(min);

export function presentStake({ ifWins, cost }: Stake): { ifWins: string[]; cost: string } {
  return { ifWins: ifWins.map(toDecimal), cost: toDecimal(cost) };
}

/** What an operator sees before ruling: first those to whom the result matters most. */
export async function describeStakes(
  deps: Deps,
  market: MarketRow,
  operatorId: string,
): Promise<StakesView> {
  const { db } = deps;
  const held = await holdings.model(db).find({ marketId: market._id, status: 'active' }).lean();
  const stakes = stakesOf(market, held);
  const named = [...stakes].sort(([, a], [, b]) => Number(swingOf(b) - swingOf(a)));
  const rest = named.splice(HOLDERS_NAMED).map(([, stake]) => stake);
  const proposed = resolverOf(market).isPerson ? null : resolversResult(market);
  const people = await publicProfiles(
    db,
    named.map(([accountId]) => accountId),
  );
  return {
    holders: named.map(([accountId, stake]) => ({
      handle: people.get(accountId)?.handle ?? '',
      isCreator: accountId === creatorOf(market),
      isProvider: isProvider(market, accountId),
      ...presentStake(stake),
    })),
    others: {
      count: rest.length,
      ...presentStake({
        ifWins: market.outcomeNames.map((_, winner) =>
          sum(rest.map(({ ifWins }) => at(ifWins, winner))),
        ),
        cost: sum(rest.map(({ cost }) => cost)),
      }),
    },
    feedResult: proposed && { kind: proposed.kind, payouts: proposed.payouts.map(toDecimal) },
    hasOwnStake: operatorId === creatorOf(market) || stakes.has(operatorId),
    isRecused: recusal(market, await judgeOf(deps, operatorId)) !== undefined,
  };
}
