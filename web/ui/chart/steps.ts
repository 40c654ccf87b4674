/** A figure that holds from its time until that of the next step. */
export interface Step {
  time: number;
  value: number;
}

export interface Line {
  /** A colour token, such as `chart.1`. */
  color: string;
  /** Oldest first. */
  steps: Step[];
}

const SECOND = 1_000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const INTERVALS = [
  ...[1, 2, 5, 10, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 10, 30].map((count) => count * MINUTE),
  ...[1, 2, 4, 12].map((count) => count * HOUR),
];
const MAX_SAMPLES = 400;

/** The item in force at a time. Before the first, that is the first. */
export function inForceAt<Item extends { time: number }>(
  items: Item[],
  time: number,
): Item | undefined {
  return items.findLast((item) => item.time <= time) ?? items[0];
}

/**
 * Evenly spaced times that cover a stretch, on the round figures of a clock `offset` ahead of UTC.
 * The chart puts its points at equal distances, so only these give it a true time axis.
 */
export function sampleTimes(from: number, to: number, offset: number): number[] {
  const least = (to - from) / MAX_SAMPLES;
  const interval = INTERVALS.find((each) => each >= least) ?? Math.ceil(least / DAY) * DAY;
  const first = Math.floor((from + offset) / interval);
  const last = Math.max(Math.ceil((to + offset) / interval), first + 1);
  return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * interval - offset);
}

export function sample(steps: Step[], times: number[]): number[] {
  let at = 0;
  return times.map((time) => {
    while ((steps[at + 1]?.time ?? Infinity) <= time) at++;
    return steps[at]?.value ?? 0;
  });
}
