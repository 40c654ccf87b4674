import { Box, Flex, Span, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { outcomeLabel } from '#shared/markets/outcomes';
import { isGame } from '#shared/markets/sports';
import type { MarketView } from '#shared/views';
import { REFUND_RULE, voidPayoutsOf } from '../resolution/index.ts';
import { listedOutcomes } from '../trade/index.ts';
import { formatPayout } from './payout.ts';

function Prices({ market }: { market: MarketView }): ReactNode {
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
          <Span fontWeight="semibold">{formatPayout(outcome.voidPayout ?? '0')}</Span>
        </Box>
      ))}
    </Flex>
  );
}

export function VoidPayouts({ market }: { market: MarketView }): ReactNode {
  if (!voidPayoutsOf(market)) {
    return (
      <Text textStyle="prose" color="fg.muted">
        If an operator voids the market, holders get back {REFUND_RULE}. Traders come first, in
        proportion if the market holds too little, then providers, and the creator last. Nothing is
        taken back.
      </Text>
    );
  }
  return (
    <Stack gap="2">
      <Text textStyle="prose" color="fg.muted">
        {market.resolution?.kind === 'void'
          ? 'The market is void, and each share paid this, whatever it cost.'
          : `If the market is void, each share pays ${isGame(market) ? "the feed's last price" : 'this'}, whatever it cost.`}
        {market.outcomes.length > 2 && ' A No share gets the rest of the dollar.'}
      </Text>
      <Prices market={market} />
    </Stack>
  );
}
