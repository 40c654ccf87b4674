// Each payout costs the treasury SOL, however small it is. These limits keep anyone from using it up.
import type { QueryFilter } from 'mongoose';
import { HunchError } from '../../shared/errors.ts';
import { TRANSFER_STATUSES } from '../../shared/markets/trading.ts';
import { DAY, HOUR, MINUTE, type Time } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { withdrawals, type WithdrawalRow } from './tables.ts';

/** A day's withdrawals may take this part of the SOL. Past it, each account has one a day. */
const DAILY_PART_OF_SOL = 1 / 10;

/** One that ended before it was signed cost nothing. */
function countedAt(now: Time): QueryFilter<WithdrawalRow> {
  return {
    status: { $in: TRANSFER_STATUSES },
    createdAt: { $gt: now - DAY, $lt: now + DAY },
    $nor: [{ status: 'failed', attempts: 0 }],
  };
}

/** Everyone's, in the last 24 hours. */
export function countWithdrawalsToday({ db, now }: Pick<Deps, 'db' | 'now'>): Promise<number> {
  return withdrawals.model(db).countDocuments(countedAt(now())).exec();
}

function limitReached(why: string, waitMs: number): HunchError {
  const [count, unit] = waitMs > HOUR ? [waitMs / HOUR, 'hour'] : [waitMs / MINUTE, 'minute'];
  const wait = `${Math.ceil(count)} ${unit}${count > 1 ? 's' : ''}`;
  return new HunchError('limit_reached', `${why} You can withdraw again within ${wait}.`, {
    retryAfterSeconds: Math.ceil(waitMs / 1000),
  });
}

/**
 * Accounts cost nothing, so there is a limit for all of them together. It never refuses an account's
 * first withdrawal of the day, of any size, or someone with many accounts could lock others in.
 * `id` is the new withdrawal's, which another process may be storing at this moment.
 */
export async function requireRoomToWithdraw(
  deps: Deps,
  { accountId, id }: { accountId: string; id: string },
  payoutsLeft: number,
): Promise<void> {
  const { db, settings } = deps;
  const now = deps.now();
  const most = settings.withdrawalsPerDay;
  const own = await withdrawals
    .model(db)
    .find({ ...countedAt(now), accountId, _id: { $ne: id } }, 'createdAt')
    .sort({ createdAt: -1 })
    .limit(most ?? 1)
    .lean();
  const [latest, earliest] = [own[0], own.at(-1)];
  if (!latest || !earliest) return;

  if ((await countWithdrawalsToday(deps)) >= payoutsLeft * DAILY_PART_OF_SOL) {
    const why =
      "This site is short of the SOL that pays Solana's fees, so for now each account can withdraw once in 24 hours.";
    throw limitReached(why, latest.createdAt + DAY - now);
  }
  if (own.length === most) {
    const why = `You have reached the limit of ${most} withdrawal${most > 1 ? 's' : ''} in 24 hours.`;
    throw limitReached(why, earliest.createdAt + DAY - now);
  }
}
