import { Box, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { outcomeLabel } from '#shared/markets/outcomes';
import type { MarketView } from '#shared/views';
import { listedOutcomes } from '../trade/index.ts';
import { formatPayout } from './payout.ts';

export function VoidPayouts({ market }: { market: MarketView }): ReactNode {
  return (
    <Flex as="ul" aria-label="What a void pays" wrap="wrap" gap="1.5" textStyle="xs">
      {listedOutcomes(market).map((outcome) => (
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
          <Span fontWeight="semibold">{formatPayout(outcome.openingProbability)}</Span>
        </Box>
      ))}
    </Flex>
  );
}
