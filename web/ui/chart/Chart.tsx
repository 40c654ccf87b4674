import { Box, Center, Skeleton, type BoxProps } from '@chakra-ui/react';
import { lazy, Suspense, useRef, type ReactNode } from 'react';
import { CHART_RANGES, type ChartRange } from '#shared/markets/trading';
import { LoadFailed } from '../feedback/LoadFailed.tsx';
import { Segmented } from '../forms/Segmented.tsx';
import { useHasBeenSeen } from '../hooks/useHasBeenSeen.ts';
import type { CanvasProps } from './Canvas.tsx';
import type { Picture } from './plot.ts';

export type { Picture };

/** Trading goes on without the chart if its code cannot be fetched. */
const Canvas = lazy<(props: CanvasProps) => ReactNode>(() =>
  import('./Canvas.tsx').catch(() => ({
    default: () => <Unavailable onRetry={() => location.reload()} />,
  })),
);

export const RANGE_NAMES: Record<ChartRange, string> = {
  '1H': 'Past hour',
  '6H': 'Past 6 hours',
  '1D': 'Past day',
  '1W': 'Past week',
  '1M': 'Past month',
  ALL: 'All time',
};

function Unavailable({ onRetry }: { onRetry: () => unknown }): ReactNode {
  return (
    <Center h="full">
      <LoadFailed title="Unable to load the chart" icon={undefined} p="0" onRetry={onRetry} />
    </Center>
  );
}

interface ChartProps extends BoxProps, Pick<CanvasProps, 'onPoint'> {
  picture: Picture | undefined;
  /** Says what the picture shows, for those who cannot see it. */
  description: string;
  query: { isError: boolean; refetch: () => unknown };
}

/** Lines over time. It has its full height while it loads, so that nothing below it moves. */
export function Chart({ picture, description, query, onPoint, ...rest }: ChartProps): ReactNode {
  const figure = useRef<HTMLDivElement>(null);
  // Its library is as large as the rest of the screen, which should not wait behind it.
  const isSeen = useHasBeenSeen(figure);
  const skeleton = <Skeleton h="full" />;
  return (
    <Box ref={figure} as="figure" position="relative" {...rest}>
      {picture && (
        <Suspense fallback={skeleton}>
          {isSeen ? <Canvas picture={picture} onPoint={onPoint} /> : skeleton}
        </Suspense>
      )}
      {!picture && (query.isError ? <Unavailable onRetry={query.refetch} /> : skeleton)}
      <Box as="figcaption" srOnly>
        {description}
      </Box>
    </Box>
  );
}

interface RangePickerProps extends Omit<BoxProps, 'onChange'> {
  value: ChartRange;
  onChange: (range: ChartRange) => void;
}

export function RangePicker(props: RangePickerProps): ReactNode {
  return (
    <Segmented
      label="Chart range"
      size="sm"
      options={CHART_RANGES}
      w={{ base: 'full', md: 'auto' }}
      css={{ '& label': { minW: { base: '0', md: '10' } } }}
      {...props}
    />
  );
}
