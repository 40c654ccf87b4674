import { at } from '../../shared/invariant.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import { spanFor } from '../markets/index.ts';

const MAX_PERIODS = 370;

/** The times that a chart samples: multiples of `span` from `from` on, and lastly the present. */
export interface Periods {
  from: Time;
  span: number;
  times: Time[];
}

export function periodsBetween(earliest: Time, end: Time): Periods {
  const span = spanFor(end - earliest, MAX_PERIODS);
  const from = earliest - (earliest % span);
  const length = Math.max(Math.ceil((end - from) / span), 0);
  return { from, span, times: [...Array.from({ length }, (_, index) => from + index * span), end] };
}

/** A figure over those times, made of changes. So a change costs the same, however long it lasts. */
export class Series {
  private readonly changes: Micros[];

  constructor(private readonly periods: Periods) {
    this.changes = periods.times.map(() => 0n);
  }

  /** It counts at every sample after its time, and at the last whatever its time. */
  add(time: Time, change: Micros): void {
    const { from, span, times } = this.periods;
    const next = Math.floor((time - from) / span) + 1;
    const index = Math.min(Math.max(next, 0), times.length - 1);
    this.changes[index] = at(this.changes, index) + change;
  }

  totals(): Micros[] {
    let total = 0n;
    return this.changes.map((change) => (total += change));
  }
}
