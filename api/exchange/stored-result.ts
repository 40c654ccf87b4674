// A result as a market's row holds it, before and after it is final.
import type { AuthorRole } from '../shared/markets/changes.ts';
import type { LongWaitReason } from '../shared/markets/results.ts';
import type { ResultKind } from '../shared/markets/trading.ts';
import type { Micros } from '../shared/money.ts';
import type { Time } from '../shared/time.ts';

export interface Ruling {
  kind: ResultKind;
  /** What one share of each outcome pays. They sum to $1, or are all zero for a refund. */
  payouts: Micros[];
  evidence: string;
}

/** How a dispute window stood when it was last extended, paused or restarted. */
export interface WindowCount {
  /** With no interruption. */
  lengthMs: number;
  /** Interruptions before then are in `windowEndsAt`. */
  countedAt: Time;
  /** It has stood still since then. */
  paused: boolean;
}

/** What a creator's proposal would cost the other holders, by whether they have accepted it. */
export interface Losses {
  accepted: Micros;
  unaccepted: Micros;
}

export interface Proposal extends Ruling {
  id: string;
  /** Format 2 has none, until the upkeep brings its proposal under today's rules. */
  role?: AuthorRole;
  proposedAt: Time;
  /** Holders may dispute until then. */
  windowEndsAt: Time;
  /** Absent while the window has run undisturbed. */
  count?: WindowCount;
  /** Whether it becomes final when its window ends, if nobody disputes it. */
  automatic: boolean;
  disputeCount: number;

  /** A creator's, until the end date comes. */
  early?: boolean;
  losses?: Losses;

  /** The rest are a ruling's. */
  operatorId?: string;
  longWait?: LongWaitReason | null;
  /** What the creator or the feed had proposed. */
  original?: Ruling | null;
  /** The proposal that it confirms, whose disputes have thereby been heard. */
  confirms?: string | null;
}
