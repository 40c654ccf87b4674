// An account's breaker counts the fills of its resting orders in every market. Any order may trip
// one, so the writer keeps all that are set in memory, and no order waits to read one.
import { Schema } from 'mongoose';
import type { Activity } from '../engine/index.ts';
import { defineTable, type Batch, type Draft } from '../ledger/index.ts';
import { sum, type Micros } from '../shared/money.ts';
import type { Time } from '../shared/time.ts';

/** Fills are summed in so many parts of the window, and so count for up to one part longer. */
const PARTS = 20;

export interface Trip {
  /** An id of the ledger's. They rise with the commits. */
  id: string;
  at: Time;
  filled: Micros;
}

export interface BreakerRow {
  /** The account's id. */
  _id: string;
  /** While it is `clearing` its orders are frozen, and while it is `tripped` it has none. */
  state: 'off' | 'armed' | 'clearing' | 'tripped';
  amount: Micros;
  seconds: number;
  /** Oldest first. */
  fills: { until: Time; amount: Micros }[];
  lastTrip: Trip | null;
}

export const breakers = defineTable(
  'breakers',
  new Schema<BreakerRow>({
    _id: String,
    state: String,
    amount: BigInt,
    seconds: Number,
    fills: [Object],
    lastTrip: Object,
  })
    .index({ state: 1 })
    .index({ 'lastTrip.id': 1 }, { sparse: true }),
);

export const hasTripped = (breaker: BreakerRow | undefined): boolean =>
  breaker?.state === 'clearing' || breaker?.state === 'tripped';

function recentFills({ fills, seconds }: BreakerRow, now: Time): BreakerRow['fills'] {
  return fills.filter(({ until }) => until > now - seconds * 1_000);
}

export const recentlyFilled = (breaker: BreakerRow, now: Time): Micros =>
  sum(recentFills(breaker, now).map(({ amount }) => amount));

function withFill(breaker: BreakerRow, amount: Micros, now: Time): BreakerRow {
  const fills = recentFills(breaker, now);
  const last = fills.at(-1);
  if (last && now <= last.until) {
    return { ...breaker, fills: fills.with(-1, { ...last, amount: last.amount + amount }) };
  }
  const until = now + (breaker.seconds * 1_000) / PARTS;
  return { ...breaker, fills: [...fills, { until, amount }] };
}

/** The breakers that are set, as of the writer's head. */
export class BreakerCache {
  readonly rows = new Map<string, BreakerRow>();
  readonly clearing = new Set<string>();

  constructor(rows: BreakerRow[]) {
    for (const row of rows) this.set(row);
  }

  /** Breakers are always written whole. */
  follow({ changes }: Batch): void {
    for (const { table, id, fields } of changes) {
      if (table === breakers.name) this.set({ ...(fields as BreakerRow), _id: id });
    }
  }

  private set(row: BreakerRow): void {
    if (row.state === 'off') this.rows.delete(row._id);
    else this.rows.set(row._id, row);
    if (row.state === 'clearing') this.clearing.add(row._id);
    else this.clearing.delete(row._id);
  }
}

/** The breakers as a command sees them, with all that the batch has done to them so far. */
export class BreakerDraft {
  /** The accounts whose orders must not fill. */
  readonly clearing: Set<string>;
  private readonly changed = new Map<string, BreakerRow>();

  constructor(
    private readonly draft: Draft,
    private readonly cache: BreakerCache,
  ) {
    this.clearing = new Set(cache.clearing);
  }

  /** Nothing for one that is off. */
  get(accountId: string): BreakerRow | undefined {
    const row = this.changed.get(accountId) ?? this.cache.rows.get(accountId);
    return row?.state === 'off' ? undefined : row;
  }

  put(row: BreakerRow): void {
    const { _id: accountId, ...fields } = row;
    this.changed.set(accountId, row);
    if (row.state === 'clearing') this.clearing.add(accountId);
    else this.clearing.delete(accountId);
    this.draft.put(breakers, accountId, fields, false);
  }

  /** Counts the makers' fills of one step, and gives the accounts whose breakers they trip. */
  count(activity: Activity[]): string[] {
    const { draft } = this;
    const counted = new Map<string, BreakerRow>();
    for (const line of activity) {
      if (!('holding' in line) || !line.maker) continue;
      const { accountId } = line.holding;
      const breaker = counted.get(accountId) ?? this.get(accountId);
      if (breaker) counted.set(accountId, withFill(breaker, line.amount, draft.now));
    }

    const tripped: string[] = [];
    for (const breaker of counted.values()) {
      const filled = recentlyFilled(breaker, draft.now);
      if (filled < breaker.amount) {
        this.put(breaker);
        continue;
      }
      const lastTrip = { id: draft.nextId(), at: draft.now, filled };
      this.put({ ...breaker, state: 'clearing', lastTrip });
      tripped.push(breaker._id);
    }
    return tripped;
  }
}
