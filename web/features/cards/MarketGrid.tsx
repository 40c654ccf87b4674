import { Flex, Grid, Skeleton, Span, type GridProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { Panel } from '../../ui/Panel.tsx';
import { useNow } from '../../ui/useNow.ts';
import { MarketCard } from './MarketCard.tsx';

const LAYOUT = {
  templateColumns: 'repeat(auto-fill, minmax(min(18rem, 100%), 1fr))',
  gap: '3',
} satisfies GridProps;

interface MarketGridProps {
  markets: MarketView[];
  /** One level below the heading over the grid. */
  titleAs?: 'h2' | 'h3';
}

export function MarketGrid({ markets, titleAs = 'h2' }: MarketGridProps): ReactNode {
  const now = useNow();
  return (
    <Grid {...LAYOUT}>
      {markets.map((market) => (
        <MarketCard key={market.id} market={market} now={now} titleAs={titleAs} />
      ))}
    </Grid>
  );
}

export function MarketGridSkeleton({ count = 8 }: { count?: number }): ReactNode {
  return (
    <Grid role="status" {...LAYOUT}>
      <Span srOnly>Loading markets</Span>
      {Array.from({ length: count }, (_, index) => (
        <Panel key={index} display="flex" flexDirection="column" gap="4" h="60">
          <Flex gap="3">
            <Skeleton boxSize="10" />
            <Skeleton flex="1" />
          </Flex>
          <Skeleton mt="auto" w="28" h="9" />
          <Skeleton h="10" />
          <Skeleton w="32" h="4" />
        </Panel>
      ))}
    </Grid>
  );
}
