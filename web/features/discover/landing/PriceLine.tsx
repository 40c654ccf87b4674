import { chakra } from '@chakra-ui/react';
import { useId, type ReactNode } from 'react';
import type { PricePointView } from '#shared/views';

const WIDTH = 400;
const HEIGHT = 120;
/** The least range of prices that fills the height, so that a flicker does not look like a crash. */
const LEAST_SPREAD = 0.1;

function trace(history: PricePointView[], outcomeId: string): string {
  const times = history.map(({ time }) => Date.parse(time));
  const prices = history.map((point) => Number(point.prices[outcomeId]));
  const [start, end] = [Math.min(...times), Math.max(...times)];
  const [low, high] = [Math.min(...prices), Math.max(...prices)];
  const spread = Math.max(high - low, LEAST_SPREAD) * 1.3;
  const points = prices.map((price, index) => {
    const x = (((times[index] ?? start) - start) / (end - start || 1)) * WIDTH;
    const y = (0.5 - (price - (low + high) / 2) / spread) * HEIGHT;
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  });
  return `M${points.join('L')}H${WIDTH}`;
}

interface PriceLineProps {
  history: PricePointView[];
  outcomeId: string;
}

/** The shape of a price's history, with no axes. */
export function PriceLine({ history, outcomeId }: PriceLineProps): ReactNode {
  const fade = useId();
  if (history.length === 0) return null;
  const line = trace(history, outcomeId);
  return (
    <chakra.svg
      aria-hidden
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      preserveAspectRatio="none"
      boxSize="full"
      color="chart.1"
    >
      <linearGradient id={fade} x2="0" y2="1">
        <stop stopColor="currentColor" stopOpacity="0.28" />
        <stop offset="1" stopColor="currentColor" stopOpacity="0" />
      </linearGradient>
      <path d={`${line}V${HEIGHT}H0Z`} fill={`url(#${fade})`} />
      <path
        d={line}
        fill="none"
        stroke="currentColor"
        strokeWidth="2"
        strokeLinejoin="round"
        vectorEffect="non-scaling-stroke"
      />
    </chakra.svg>
  );
}
