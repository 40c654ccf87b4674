// A void never pays prices that an interested party chose.
import type { ClientSession, Connection } from 'mongoose';
import {
  netPaidByAccount,
  planRefunds,
  type HoldingTotals,
  type Refund,
  type RefundPlan,
} from '../engine/index.ts';
import { resolverOf } from '../shared/markets/resolvers.ts';
import type { Micros } from '../shared/money.ts';
import { coreOf } from './loaded-market.ts';
import { holdings, type MarketRow } from './tables.ts';

/** A person's market refunds. A feed's pays the prices that it last named, at first its opening ones. */
export function voidPayoutsOf(row: MarketRow): Micros[] {
  if (resolverOf(row).isPerson) return row.outcomeNames.map(() => 0n);
  return row.voidPrices ?? row.openingPrices;
}

/** One for each account that has ever held shares in the market. */
export function readHoldingTotals(
  db: Connection,
  marketId: string,
  session?: ClientSession,
): Promise<HoldingTotals[]> {
  return holdings
    .model(db)
    .aggregate<HoldingTotals>([], { session })
    .match({ marketId })
    .group({
      _id: '$accountId',
      accountId: { $first: '$accountId' },
      spent: { $sum: '$spent' },
      returned: { $sum: '$returned' },
      fees: { $sum: { $ifNull: ['$fees', 0n] } },
    })
    .exec();
}

export interface RefundOutlook extends RefundPlan {
  netPaid: Map<string, Micros>;
  /** For shares and provision together. */
  byAccount: Map<string, Refund>;
}

/** What a refund would pay as things stand. The row must be of the session's snapshot. */
export async function readRefunds(
  db: Connection,
  row: MarketRow,
  session: ClientSession,
): Promise<RefundOutlook> {
  const active = { marketId: row._id, status: 'active' } as const;
  const held = await holdings.model(db).find(active, null, { session }).lean();
  const netPaid = netPaidByAccount(await readHoldingTotals(db, row._id, session));
  const plan = planRefunds(coreOf(row), held, netPaid);

  const byAccount = new Map<string, Refund>();
  for (const { accountId, claim, amount } of [...plan.holders, ...plan.provisions]) {
    const other = byAccount.get(accountId) ?? { claim: 0n, amount: 0n };
    byAccount.set(accountId, {
      accountId,
      claim: other.claim + claim,
      amount: other.amount + amount,
    });
  }
  return { ...plan, netPaid, byAccount };
}
