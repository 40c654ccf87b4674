import type { ReactNode } from 'react';
import { SPARKLINE_HOURS } from '#shared/markets/moves';
import type { OutcomeView } from '#shared/views';

const HEIGHT = 100;
/** The least range of prices that fills the height, so that a flicker does not look like a crash. */
const LEAST_SPREAD = 0.06;

function trace(hours: string[], now: string): string {
  const past = Array.from({ length: SPARKLINE_HOURS }, (_, hour) => hours[hour] ?? hours[0]);
  const prices = [...past, now].map(Number);
  const [low, high] = [Math.min(...prices), Math.max(...prices)];
  const spread = Math.max(high - low, LEAST_SPREAD);
  const heightOf = (price: number): number =>
    Math.round((0.5 - (price - (low + high) / 2) / spread) * HEIGHT);
  return `M${prices.map((price, hour) => `${hour} ${heightOf(price)}`).join(' ')}`;
}

interface SparklineProps {
  outcome: Pick<OutcomeView, 'probability' | 'sparkline'>;
  /** Gives it a size and a colour. */
  className: string;
}

/** An outcome's last day, which ends at its live price. */
export function Sparkline({ outcome, className }: SparklineProps): ReactNode {
  if (!outcome.sparkline) return null;
  return (
    <svg
      aria-hidden
      className={className}
      viewBox={`0 0 ${SPARKLINE_HOURS} ${HEIGHT}`}
      preserveAspectRatio="none"
      overflow="visible"
    >
      <path
        d={trace(outcome.sparkline, outcome.probability)}
        fill="none"
        stroke="currentColor"
        strokeWidth="1.75"
        strokeLinejoin="round"
        strokeLinecap="round"
        vectorEffect="non-scaling-stroke"
      />
    </svg>
  );
}
