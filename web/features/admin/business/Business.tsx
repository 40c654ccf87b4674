import { Flex, Grid, Heading, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { BUSINESS_RANGES } from '#shared/house';
import { useData } from '../../../data/cache/useData.ts';
import { businessQuery } from '../../../data/queries/house.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { useChoice } from '../../../ui/hooks/useChoice.ts';
import { formatDateTime } from '../../../ui/text/format.ts';
import { ByKind } from './ByKind.tsx';
import { HouseAccount } from './HouseAccount.tsx';
import { RANGE_LABELS } from './measures.ts';
import { Statement } from './Statement.tsx';
import { Trends } from './Trends.tsx';
import { Waiting } from './Waiting.tsx';

const RANGES = BUSINESS_RANGES.map((value) => ({ value, label: RANGE_LABELS[value] }));

export function Business(): ReactNode {
  const [range = '30d', choose] = useChoice('range', BUSINESS_RANGES);
  const query = useData(businessQuery, { range });
  const business = query.data;
  return (
    <Stack gap="4">
      <Waiting />
      <Flex wrap="wrap" align="center" justify="space-between" gap="3" mt="2">
        <Flex align="baseline" gap="2">
          <Heading size="md">The business</Heading>
          <Text textStyle="xs" color="fg.muted">
            By {range === '12m' ? 'month' : 'day'}, in UTC
          </Text>
        </Flex>
        <Segmented
          label="Range"
          size="sm"
          w={{ base: 'full', sm: 'auto' }}
          options={RANGES}
          value={range}
          onChange={choose}
        />
      </Flex>
      {business?.countedUntil && (
        <Notice status="info" title="The ledger is still being added up">
          So far these figures end at {formatDateTime(business.countedUntil)}.
        </Notice>
      )}
      <Loaded query={query} what="the business" rows={1} rowHeight="31rem">
        {(loaded) => <Trends business={loaded} />}
      </Loaded>
      <Grid
        templateColumns={{ base: 'minmax(0, 1fr)', lg: 'repeat(2, minmax(0, 1fr))' }}
        alignItems="start"
        gap="4"
      >
        {business && <ByKind kinds={business.byKind} />}
        <Stack gap="4" gridColumn={{ lg: '2' }}>
          <HouseAccount />
          {business && (
            <Statement
              firstMonth={business.firstMonth}
              isCounting={business.countedUntil !== null}
            />
          )}
        </Stack>
      </Grid>
    </Stack>
  );
}
