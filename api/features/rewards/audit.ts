import type { ClientSession, Connection } from 'mongoose';
import { transactions } from '../../ledger/index.ts';
import { sum, toDecimal, type Micros } from '../../shared/money.ts';
import { HOUSE_ID } from '../identity/index.ts';
import { budgets, earnings } from './tables.ts';
import { readTotals } from './totals.ts';

function differences(what: string, recorded: Micros, counted: Micros): string[] {
  if (recorded === counted) return [];
  return [`${what} are recorded as $${toDecimal(recorded)}, but add up to $${toDecimal(counted)}.`];
}

/** Each reward on a statement was earned, came from the house, and was paid once. */
export async function auditRewards(
  db: Connection,
  _posted: unknown,
  session: ClientSession,
): Promise<string[]> {
  const lines = await transactions
    .model(db)
    .aggregate<{ _id: string; cash: Micros }>([
      { $match: { type: { $in: ['reward', 'referral'] } } },
      { $group: { _id: '$accountId', cash: { $sum: '$cashChange' } } },
    ])
    .session(session);
  const received = new Map(lines.map(({ _id, cash }) => [_id, cash]));
  const rows = await earnings.model(db).find({}, null, { session }).lean();
  const offered = await budgets.model(db).find({}, null, { session }).lean();
  const { unpaid, budgeted } = await readTotals(db, session);

  const paidTo = new Map([[HOUSE_ID, -sum(rows.map(({ paid }) => paid))]]);
  for (const { accountId, paid } of rows)
    paidTo.set(accountId, (paidTo.get(accountId) ?? 0n) + paid);
  return [
    ...[...new Set([...paidTo.keys(), ...received.keys()])].flatMap((id) =>
      differences(`The rewards paid to ${id}`, paidTo.get(id) ?? 0n, received.get(id) ?? 0n),
    ),
    ...rows.flatMap(({ _id, earned, paid }) =>
      paid > earned ? `The rewards ${_id} were paid beyond what was earned.` : [],
    ),
    ...differences('Unpaid rewards', unpaid, sum(rows.map(({ earned, paid }) => earned - paid))),
    ...differences('Daily rewards', budgeted, sum(offered.map(({ dailyReward }) => dailyReward))),
  ];
}
