import type { ClientSession } from 'mongoose';
import { transactions, type Change, type TransactionRow } from '../../../ledger/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import type { TransactionType } from '../../../shared/markets/trading.ts';
import type { Deps } from '../../deps.ts';
import { notify } from '../inbox/notify.ts';
import { followLedger, type Progress } from './follow.ts';
import { groupLines } from './groups.ts';
import { takeEndedWithdrawals, trackWithdrawals, transferNotice } from './transfers.ts';

export const LINES_AT_ONCE = 500;

/** Besides these, only the fill of a resting order is news: any other was seen as it was made. */
const NOTIFIED_TYPES: TransactionType[] = [
  'deposit',
  'withdrawal',
  'credit',
  'payout',
  'liquidity_return',
];

function addsNews({ table, fields, created }: Change): boolean {
  if (table !== transactions.name) return false;
  // A line changes only when its withdrawal ends.
  if (!created) return true;
  const { maker, type } = fields as Partial<TransactionRow>;
  return maker === true || (type !== undefined && NOTIFIED_TYPES.includes(type));
}

/** Reads the statements' lines in the order of their commits. */
export function statementsJob(deps: Deps): Job {
  const lines = transactions.model(deps.db);

  async function tell(after: string, session: ClientSession): Promise<Progress> {
    const news = await lines
      .find({ _id: { $gt: after }, $or: [{ maker: true }, { type: { $in: NOTIFIED_TYPES } }] })
      .session(session)
      .sort('_id')
      .limit(LINES_AT_ONCE)
      .lean();
    const more = news.length === LINES_AT_ONCE;
    const last = more
      ? news.at(-1)
      : await lines.findOne({}, '_id', { session }).sort('-_id').lean();

    const ended = await takeEndedWithdrawals(deps.db, LINES_AT_ONCE, session);
    await trackWithdrawals(deps.db, news, session);
    const transfers = [...ended, ...news].flatMap((line) => transferNotice(line) ?? []);
    await notify(deps, [...transfers, ...(await groupLines(deps, news, session))], session);
    return { position: last?._id ?? after, more: more || ended.length === LINES_AT_ONCE };
  }

  return followLedger(deps, { name: 'statement-notices', concerns: addsNews, tell });
}
