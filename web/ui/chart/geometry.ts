// Where a picture's parts go, in hundredths of the plot's width and height from its top left. So
// nothing is measured, and the browser fits the drawing to any size.
import { extent, ticks } from 'd3-array';
import { timeDay, timeTicks, timeYear } from 'd3-time';
import { MINUTE } from '#shared/time';
import { formatClock, formatDay } from '../text/format.ts';
import type { Line, Picture } from './picture.ts';
import { inForceAt, type Step } from './steps.ts';

export interface Tick {
  at: number;
  label: string;
}

export interface Geometry {
  x: (time: number) => number;
  y: (value: number) => number;
  timeAt: (x: number) => number;
  timeTicks: Tick[];
  valueTicks: Tick[];
  /** The part of a line that is in the picture, as an SVG path. Empty if none is. */
  pathOf: (line: Line) => string;
}

/** As many labels as fit a phone, none so near an end that it would overhang. */
const MAX_TIME_TICKS = 4;
const END_MARGIN = 8;
const VALUE_TICKS = 4;
/** Left clear above and below the lines. */
const HEADROOM = 8;

function stepsWithin(steps: Step[], from: number, to: number): Step[] {
  const later = steps.filter(({ time }) => time > from && time <= to);
  const first = inForceAt(steps, from);
  return first && first.time <= from ? [{ time: from, value: first.value }, ...later] : later;
}

function valueRange({ lines, from, to, scale }: Picture): [number, number] {
  const { min = 0, max, leastSpan } = scale;
  const steps = lines.flatMap((line) => stepsWithin(line.steps, from, to));
  const [lowest = 0, highest = 0] = extent(steps, ({ value }) => value);
  const span = Math.max(leastSpan, highest - lowest);
  const low = Math.max(min, Math.min((lowest + highest - span) / 2, max - span));
  return [low, low + span];
}

function timeLabel(date: Date): string {
  if (timeDay(date) < date) return formatClock(date, { withSeconds: date.getSeconds() > 0 });
  return timeYear(date) < date ? formatDay(date) : String(date.getFullYear());
}

export function geometryOf(picture: Picture): Geometry {
  const { from, to, scale } = picture;
  // What has only just begun is drawn as a level line.
  const start = Math.min(from, to - MINUTE);
  const [low, high] = valueRange(picture);
  const x = (time: number): number => (time <= from ? 0 : (100 * (time - start)) / (to - start));
  const y = (value: number): number =>
    HEADROOM + ((100 - 2 * HEADROOM) * (high - value)) / (high - low);

  const dates = timeTicks(new Date(start), new Date(to), MAX_TIME_TICKS).filter(
    (date) => Math.abs(x(date.getTime()) - 50) <= 50 - END_MARGIN,
  );
  const every = Math.ceil(dates.length / MAX_TIME_TICKS);
  return {
    x,
    y,
    timeAt: (at) => Math.min(Math.max(start + ((to - start) * at) / 100, from), to),
    timeTicks: dates
      .filter((_, index) => index % every === 0)
      .map((date) => ({ at: x(date.getTime()), label: timeLabel(date) })),
    valueTicks: ticks(low, high, VALUE_TICKS).map((value) => ({
      at: y(value),
      label: scale.format(value),
    })),
    pathOf({ steps }) {
      const moves = stepsWithin(steps, from, to).map(({ time, value }, index) => {
        const [across, down] = [x(time).toFixed(2), y(value).toFixed(2)];
        return index === 0 ? `M${across} ${down}` : `H${across}V${down}`;
      });
      return moves.length > 0 ? `${moves.join('')}H100` : '';
    },
  };
}
