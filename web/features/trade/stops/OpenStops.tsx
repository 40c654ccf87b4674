import { Box, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { STOP_NAMES } from '#shared/markets/stops';
import { useData } from '../../../data/cache/useData.ts';
import { openStopsQuery } from '../../../data/queries/stops.ts';
import { formatShares, formatTickCents } from '../../../ui/text/format.ts';
import { CancelStopButton } from './buttons.tsx';

/** A new stop replaces none of these, so whoever means to move one cancels it here. */
export function OpenStops({ positionId }: { positionId: string }): ReactNode {
  const stops =
    useData(openStopsQuery).data?.filter((stop) => stop.positionId === positionId) ?? [];
  if (stops.length === 0) return null;
  return (
    <Box as="ul" aria-label="Already set" borderBottomWidth="1px">
      {stops.map((stop) => (
        <Flex as="li" key={stop.id} align="center" gap="3" py="2" borderTopWidth="1px">
          <Box flex="1" minW="0" textStyle="proportional">
            <Span display="block" fontSize="sm" fontWeight="medium">
              {STOP_NAMES[stop.kind]} at {formatTickCents(stop.triggerPrice)}
            </Span>
            <Span display="block" fontSize="xs" color="fg.muted">
              Already set, for {formatShares(stop.shares)} shares
            </Span>
          </Box>
          <CancelStopButton stop={stop} />
        </Flex>
      ))}
    </Box>
  );
}
