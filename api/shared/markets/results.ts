// The rules by which a proposed result becomes final, as far as screens need them too.
import { at } from '../invariant.ts';
import { max, ONE, sum, valueAt, type Micros } from '../money.ts';
import { DAY } from '../time.ts';

/** A creator's result needs no operator once those who have not accepted it would lose less. */
export const NEGLIGIBLE_LOSS = ONE;

/** An early proposal lapses if nobody has ruled so long after its window. */
export const LAPSE_AFTER_MS = DAY;

/** How many disputes an account may have open, or lately failed, at once. */
export const MAX_COUNTED_DISPUTES = 20;
export const FAILED_DISPUTE_DAYS = 30;
/** A holder whose stake cost this much is heard whatever their count. */
export const ALWAYS_HEARD_STAKE = 50n * ONE;

export const MAX_CONFIRMATIONS = 50;

/** Why a ruling waits the whole dispute window. */
export const LONG_WAIT_REASONS = ['own_stake', 'against_feed'] as const;
export type LongWaitReason = (typeof LONG_WAIT_REASONS)[number];

/**
 * `renewed` gives holders a whole window again. `upheld` is an operator's confirming of a ruling to
 * which a holder objected.
 */
export const RESULT_EVENT_TYPES = [
  'proposed',
  'ruled',
  'renewed',
  'disputed',
  'upheld',
  'rejected',
  'lapsed',
] as const;
export type ResultEventType = (typeof RESULT_EVENT_TYPES)[number];

/** `ifWins` is what a holder is paid if each outcome wins. */
export function paidBy(ifWins: Micros[], payouts: Micros[]): Micros {
  return sum(ifWins.map((shares, outcome) => valueAt(shares, at(payouts, outcome))));
}

/** What the winner that is best for a holder would pay them more. */
export function lossBy(ifWins: Micros[], payouts: Micros[]): Micros {
  return ifWins.reduce(max) - paidBy(ifWins, payouts);
}

/** A void that refunds sets no price on a share, which is stored as a payout of zero for each. */
export const isRefund = (payouts: readonly Micros[] | null): boolean =>
  payouts?.every((payout) => payout === 0n) ?? false;
