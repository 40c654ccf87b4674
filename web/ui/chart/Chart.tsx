import { Box, Center, Skeleton, type BoxProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { CHART_RANGES, type ChartRange } from '#shared/markets/trading';
import { LoadFailed } from '../feedback/LoadFailed.tsx';
import { Segmented } from '../forms/Segmented.tsx';
import type { Picture } from './picture.ts';
import { Plot, type PlotProps } from './Plot.tsx';

export type { Picture };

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

interface ChartProps extends BoxProps, Pick<PlotProps, 'onPoint'> {
  picture: Picture | undefined;
  /** Says what the picture shows, for those who cannot see it. */
  description: string;
  /** What the picture waits for, if it can be missing. */
  query?: { isError: boolean; refetch: () => unknown };
}

/** Lines over time. It has its full height while it loads, so that nothing below it moves. */
export function Chart({ picture, description, query, onPoint, ...rest }: ChartProps): ReactNode {
  return (
    <Box as="figure" position="relative" {...rest}>
      {picture && <Plot picture={picture} onPoint={onPoint} />}
      {!picture &&
        (query?.isError ? <Unavailable onRetry={query.refetch} /> : <Skeleton h="full" />)}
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
