// What a void would pay: for an operator to see before ruling, and for a holder before it is final.
import { LRUCache } from 'lru-cache';
import type { Connection } from 'mongoose';
import type { Refund } from '../../engine/index.ts';
import {
  ALREADY_RESOLVED,
  creatorOf,
  currentMarket,
  markets,
  provisionsOf,
  readRefunds,
  requireMarket,
  type MarketRow,
  type RefundOutlook,
} from '../../exchange/index.ts';
import { route, type Route } from '../../http/route.ts';
import { inSnapshot } from '../../ledger/index.ts';
import { voidEndpoints as endpoints } from '../../shared/endpoints/voids.ts';
import { accepted, invalidField } from '../../shared/errors.ts';
import { isRefund } from '../../shared/markets/results.ts';
import { CENT, sum, toDecimal } from '../../shared/money.ts';
import { inUtc } from '../../shared/time.ts';
import type { RefundsView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { publicProfiles } from '../identity/index.ts';
import { pricesAt } from '../markets/index.ts';
import { tendMarket } from './commands.ts';

const ACCOUNTS_NAMED = 10;
const MAX_CACHED_ACCOUNTS = 100_000;

/** A refund is read after its ruling has committed, so its first chunk takes a second command. */
export async function beginRefund({ db, ledger }: Deps, marketId: string): Promise<void> {
  const market = await requireMarket(db, marketId);
  if (isRefund(market.payouts) && !market.paidOut) await ledger.submit(tendMarket(market));
}

function readOutlook(
  db: Connection,
  marketId: string,
): Promise<RefundOutlook & { row: MarketRow }> {
  return inSnapshot(db, async (session) => {
    const row = await markets.model(db).findById(marketId, null, { session }).orFail().lean();
    return { row, ...(await readRefunds(db, row, session)) };
  });
}

function totalOf(refunds: Refund[]): { claim: string; refund: string } {
  return {
    claim: toDecimal(sum(refunds.map(({ claim }) => claim))),
    refund: toDecimal(sum(refunds.map(({ amount }) => amount))),
  };
}

async function describeRefunds(db: Connection, marketId: string): Promise<RefundsView> {
  if ((await requireMarket(db, marketId)).status === 'resolved') accepted(ALREADY_RESOLVED);
  const { row, holders, provisions, netPaid, byAccount } = await readOutlook(db, marketId);
  const creatorId = creatorOf(row);
  const traders = holders.filter(({ accountId }) => accountId !== creatorId);

  // What an account has taken out beyond what it paid in is missing for the others' claims.
  const net = new Map(netPaid);
  for (const { providerId, putIn, takenOut } of provisionsOf(row).slice(1)) {
    net.set(providerId, (net.get(providerId) ?? 0n) + putIn - takenOut);
  }
  const takers = [...net]
    .map(([accountId, paid]) => ({ accountId, profit: -paid }))
    .filter(({ profit }) => profit >= CENT)
    .sort((a, b) => Number(b.profit - a.profit));
  const namedTakers = takers.slice(0, ACCOUNTS_NAMED);
  const largest = traders.toSorted((a, b) => Number(b.claim - a.claim)).slice(0, ACCOUNTS_NAMED);
  const people = await publicProfiles(
    db,
    [...namedTakers, ...largest].map(({ accountId }) => accountId),
  );
  const handleOf = (accountId: string): string => people.get(accountId)?.handle ?? '';

  return {
    collateral: toDecimal(row.collateral),
    traders: { count: traders.length, ...totalOf(traders) },
    providers: { count: provisions.length - 1, ...totalOf(provisions.slice(1)) },
    creator: totalOf([byAccount.get(creatorId) ?? []].flat()),
    largestClaims: largest.map((each) => ({
      handle: handleOf(each.accountId),
      ...totalOf([each]),
    })),
    profitTaken: {
      count: takers.length,
      total: toDecimal(sum(takers.map(({ profit }) => profit))),
      largest: namedTakers.map(({ accountId, profit }) => ({
        handle: handleOf(accountId),
        isCreator: accountId === creatorId,
        profit: toDecimal(profit),
      })),
    },
  };
}

export function voidRoutes(deps: Deps): Route[] {
  const { db, now } = deps;
  // Every holder is told of a void at once, and each one's refund depends on all the others.
  const refunds = new LRUCache<string, Map<string, Refund>, string>({
    maxSize: MAX_CACHED_ACCOUNTS,
    sizeCalculation: ({ size }) => Math.min(size, MAX_CACHED_ACCOUNTS / 10),
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context }) => (await readOutlook(db, context)).byAccount,
  });

  return [
    route(endpoints.marketRefunds, ({ input }) => describeRefunds(db, input.marketId)),

    route(endpoints.ownRefund, async ({ user, input: { marketId } }) => {
      const { status, proposal, seq } = await currentMarket(deps, marketId);
      if (status === 'resolved' || !proposal || !isRefund(proposal.payouts)) return { own: null };
      const byAccount = await refunds.fetch(`${proposal.id}/${seq}`, { context: marketId });
      const own = byAccount?.get(user.id);
      return { own: own ? totalOf([own]) : null };
    }),

    route(endpoints.pastPrices, async ({ input }) => {
      const market = await requireMarket(db, input.marketId);
      const time = input.at.getTime();
      if (time < market.createdAt || time > now()) {
        const opening = inUtc(market.createdAt);
        throw invalidField('at', `Choose a time from the market's opening, ${opening}, until now.`);
      }
      const then = (await pricesAt(db, [market], time))(market);
      return { prices: market.prices.map((_, outcome) => toDecimal(then[outcome] ?? 0n)) };
    }),
  ];
}
