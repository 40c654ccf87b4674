import { Box, Flex, Grid, Heading } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketKind } from '#shared/house';
import type { BusinessView } from '#shared/views';
import { Figure } from '../../../ui/layout/Facts.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Rows } from '../../../ui/layout/Rows.tsx';
import { Change } from '../../../ui/market/Change.tsx';
import { formatDollars, formatSignedDollars } from '../../../ui/text/format.ts';
import { Bars } from './Bars.tsx';

const KIND_LABELS: Record<MarketKind, string> = {
  creator: 'Markets that people wrote',
  feed: 'Games',
  price: 'Price markets',
  none: 'Referrals, credits and USDC accounts',
};

export function ByKind({ kinds }: { kinds: BusinessView['byKind'] }): ReactNode {
  const shown = kinds.filter(
    ({ kind, fees, rewards, credits }) =>
      kind !== 'none' || [fees, rewards, credits].some((sum) => sum !== '0'),
  );
  return (
    <Panel as="section" aria-label="Result by kind of market" title="Result by kind of market">
      <Rows>
        {shown.map(({ kind, volume, fees, pools, rewards, credits, result, results }) => (
          <Box as="li" key={kind} py="3" borderTopWidth="1px">
            <Flex justify="space-between" align="baseline" gap="3">
              <Heading as="h3" size="sm">
                {KIND_LABELS[kind]}
              </Heading>
              <Change value={result} fontWeight="semibold" />
            </Flex>
            {results.some((each) => each !== '0') && (
              <Bars h="10" mt="2" values={results.map(Number)} isSigned />
            )}
            <Grid
              as="dl"
              templateColumns={{ base: '1fr 1fr', sm: 'repeat(4, 1fr)' }}
              gap="2"
              mt="2"
              textStyle="sm"
            >
              {kind !== 'none' && <Figure label="Volume">{formatDollars(volume)}</Figure>}
              <Figure label="Fees">{formatDollars(fees)}</Figure>
              {kind !== 'none' && <Figure label="Pools">{formatSignedDollars(pools)}</Figure>}
              <Figure label="Rewards">{formatDollars(rewards)}</Figure>
              {kind === 'none' && <Figure label="Credits">{formatDollars(credits)}</Figure>}
            </Grid>
          </Box>
        ))}
      </Rows>
    </Panel>
  );
}
