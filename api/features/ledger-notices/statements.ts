import type { ClientSession } from 'mongoose';
import { transactions, type Change, type TransactionRow } from '../../ledger/index.ts';
import type { Job } from '../../platform/jobs.ts';
import type { TransactionType } from '../../shared/trading.ts';
import type { Deps } from '../deps.ts';
import { followLedger, notify, type Progress } from '../notices/index.ts';
import { gatherIntoRuns } from './runs.ts';
import { awaitWithdrawals, transferNotice } from './transfers.ts';

export const LINES_AT_ONCE = 500;

/** Besides these, only the fill of a resting order is news: any other was seen as it was made. */
const TOLD_TYPES: TransactionType[] = ['deposit', 'withdrawal', 'payout', 'liquidity_return'];

function addsNews({ table, fields }: Change): boolean {
  if (table !== transactions.name) return false;
  const { maker, type } = fields as Partial<TransactionRow>;
  return maker === true || (type !== undefined && TOLD_TYPES.includes(type));
}

/** Reads the statements' lines in the order of their commits. */
export function statementsJob(deps: Deps, onAwaited: () => void): Job {
  const lines = transactions.model(deps.db);
  let hasAwaited = false;

  async function tell(after: string, session: ClientSession): Promise<Progress> {
    const news = await lines
      .find({ _id: { $gt: after }, $or: [{ maker: true }, { type: { $in: TOLD_TYPES } }] })
      .session(session)
      .sort('_id')
      .limit(LINES_AT_ONCE)
      .lean();
    const more = news.length === LINES_AT_ONCE;
    const last = more
      ? news.at(-1)
      : await lines.findOne({}, '_id', { session }).sort('-_id').lean();

    const pending = news.filter(({ status }) => status === 'pending');
    hasAwaited = pending.length > 0;
    await awaitWithdrawals(deps.db, pending, session);
    const transfers = news.flatMap((line) => transferNotice(line) ?? []);
    await notify(deps, [...transfers, ...(await gatherIntoRuns(deps, news, session))], session);
    return { position: last?._id ?? after, more };
  }

  return followLedger(deps, {
    name: 'statement-notices',
    concerns: addsNews,
    tell,
    told() {
      if (hasAwaited) onAwaited();
    },
  });
}
