import { Box, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { outcomeLabel } from '../../ui/outcomes.ts';
import { listedOutcomes } from '../ticket/index.ts';
import { formatPayout } from './payout.ts';

interface PayoutsProps {
  market: MarketView;
  field: 'payout' | 'openingProbability';
}

/** What a share of each outcome pays. One that pays nothing is left out. */
export function Payouts({ market, field }: PayoutsProps): ReactNode {
  return (
    <Flex as="ul" wrap="wrap" gap="1.5" textStyle="xs">
      {listedOutcomes(market).map((outcome) => {
        const payout = outcome[field] ?? '0';
        if (payout === '0') return null;
        return (
          <Box
            as="li"
            key={outcome.id}
            px="2"
            py="1"
            borderRadius="md"
            bg="bg.muted"
            overflowWrap="anywhere"
          >
            {outcomeLabel(outcome, 'yes', market.outcomes.length)}{' '}
            <Span fontWeight="semibold">{formatPayout(payout)}</Span>
          </Box>
        );
      })}
    </Flex>
  );
}
