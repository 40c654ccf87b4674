// One look at one source for one coin.
import { UnreadableError } from '../../../platform/sheets/unreadable.ts';
import type { Coin } from '../../../shared/markets/coins.ts';
import { MINUTES_TRIED } from '../../../shared/markets/price-markets.ts';
import { MINUTE, type Time } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { UnreachableError } from '../download.ts';
import {
  latestOf,
  readingAt,
  type LatestPrice,
  type PriceSource,
  type Reading,
} from './sources/candles.ts';
import { sourceRowId, sourceRows, type SourceRow } from './tables.ts';

/** With every coin on, this is under the one call a second that Kraken allows. */
const REST_MS = 10_000;
const REST_AFTER_FAILURE_MS = 30_000;
const LONGEST_REST_MS = 10 * MINUTE;
/** A source whose last trade is older cannot be counted on for a price. */
const LAGGING_AFTER_MS = MINUTES_TRIED * MINUTE;
const LOOK_BACK_MS = 2 * LAGGING_AFTER_MS;
/** A reading needs the candles of this long after its time. */
const READING_MS = 2 * LAGGING_AFTER_MS;
/** A pool shuts by our clock, so a slow one would let it trade at a stale price. */
const CLOCK_TOLERANCE_MS = 20_000;
/** After downtime, the rest wait for the next look. */
const REQUESTS_AT_ONCE = 4;

export interface Look {
  readings: Map<Time, Reading>;
  latest: LatestPrice | undefined;
  /** It has a candle for a minute that, by our clock, is yet to come. */
  isAhead: boolean;
}

/** Divides times among as few requests as reach them all, oldest first. */
function intoRequests(times: Time[], reachMs: number): { from: Time; times: Time[] }[] {
  const requests: { from: Time; times: Time[] }[] = [];
  for (const time of times.toSorted((a, b) => a - b)) {
    const last = requests.at(-1);
    if (last && time + READING_MS <= last.from + reachMs) last.times.push(time);
    else requests.push({ from: time, times: [time] });
  }
  return requests;
}

/** Reads the latest price, and those of `times` that the source can tell by now. */
export async function lookAt(
  source: PriceSource,
  coin: Coin,
  times: Time[],
  now: Time,
  stopping: AbortSignal,
): Promise<Look> {
  const recently = Math.floor((now - LOOK_BACK_MS) / MINUTE) * MINUTE;
  const look: Look = { readings: new Map(), latest: undefined, isAhead: false };
  for (const request of intoRequests([...times, recently], source.reachMs).slice(
    -REQUESTS_AT_ONCE,
  )) {
    const candles = await source.fetch(coin, request.from, now, stopping);
    for (const time of request.times) {
      const reading = readingAt(candles, time);
      if (reading) look.readings.set(time, reading);
    }
    look.latest = latestOf(candles, now) ?? look.latest;
    look.isAhead ||= candles.rows.some(({ minute }) => minute > now + CLOCK_TOLERANCE_MS);
  }
  return look;
}

export function healthOf(
  { latest, isAhead }: Look,
  now: Time,
): Pick<SourceRow, 'state' | 'problem'> {
  if (isAhead) {
    return {
      state: 'broken',
      problem: "Its candles are ahead of this machine's clock. Set the clock right.",
    };
  }
  return latest && now - latest.at <= LAGGING_AFTER_MS
    ? { state: 'ok', problem: null }
    : { state: 'lagging', problem: `It shows no trade in the last ${MINUTES_TRIED} minutes.` };
}

function failureOf(error: unknown, now: Time): Pick<SourceRow, 'state' | 'problem' | 'restsUntil'> {
  if (error instanceof UnreadableError) {
    return { state: 'broken', problem: error.message, restsUntil: now + REST_AFTER_FAILURE_MS };
  }
  if (!(error instanceof UnreachableError)) throw error;
  const restMs = Math.min(Math.max(error.retryAfterMs, REST_AFTER_FAILURE_MS), LONGEST_REST_MS);
  return { state: 'unreachable', problem: error.message, restsUntil: now + restMs };
}

export interface Poll extends Pick<Look, 'readings'> {
  works: boolean;
}

/** As `lookAt`, unless some process has just asked. It notes how that went, for all to read. */
export async function poll(
  deps: Deps,
  source: PriceSource,
  coin: Coin,
  times: Time[],
  stopping: AbortSignal,
): Promise<Poll> {
  const [_id, now] = [sourceRowId(source.name, coin), deps.now()];
  const rows = sourceRows(deps.db);
  const last = await rows.findById(_id).lean();
  if (last && now < last.restsUntil) return { readings: new Map(), works: last.state === 'ok' };

  const note = (fields: Partial<SourceRow>): Promise<unknown> =>
    rows.updateOne({ _id }, { ...fields, attemptedAt: now }, { upsert: true });
  try {
    const look = await lookAt(source, coin, times, now, stopping);
    const health = healthOf(look, now);
    await note({
      ...health,
      restsUntil: now + REST_MS,
      ...(look.latest && { latest: look.latest }),
    });
    return { readings: look.readings, works: health.state === 'ok' };
  } catch (error) {
    if (!stopping.aborted) await note(failureOf(error, now));
    return { readings: new Map(), works: false };
  }
}
