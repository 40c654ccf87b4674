import { Box, Flex, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { CENT, fromDecimal } from '#shared/money';
import type { QuoteView } from '#shared/views';
import {
  formatCents,
  formatDollars,
  formatShares,
  formatSignedDollars,
  formatTickCents,
} from '../../../ui/format.ts';
import { Notice } from '../../../ui/Notice.tsx';

const LARGE_IMPACT = 5n * CENT;
const NONE = '–';

function Figure({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <Box _last={{ textAlign: 'end' }}>
      <Text as="dt" textStyle="label">
        {name}
      </Text>
      <Text as="dd" fontWeight="semibold">
        {children}
      </Text>
    </Box>
  );
}

/** The engine's quote. A winning share pays $1, so the shares are also the payout. */
export function QuoteSummary({ quote }: { quote: QuoteView | undefined }): ReactNode {
  const profit = quote && fromDecimal(quote.shares) - fromDecimal(quote.amount);
  const impact = quote ? fromDecimal(quote.priceAfter) - fromDecimal(quote.priceBefore) : 0n;
  return (
    <>
      <Box px="4" py="3" bg="bg.muted" borderRadius="panel">
        <Flex as="dl" align="center" justify="space-between" wrap="wrap" columnGap="3">
          <Text as="dt" fontWeight="medium">
            Payout if you win
          </Text>
          <Text as="dd" textStyle="2xl" fontWeight="bold" color={quote ? 'yes.fg' : 'fg.muted'}>
            {quote ? formatDollars(quote.shares) : NONE}
          </Text>
        </Flex>
        <Flex as="dl" justify="space-between" wrap="wrap" gap="3" mt="2">
          <Figure name="Avg price">{quote ? formatTickCents(quote.averagePrice) : NONE}</Figure>
          <Figure name="Shares">{quote ? formatShares(quote.shares) : NONE}</Figure>
          <Figure name="Fees">{formatDollars(0n)}</Figure>
          <Figure name="Profit">{profit === undefined ? NONE : formatSignedDollars(profit)}</Figure>
        </Flex>
      </Box>
      {quote && impact >= LARGE_IMPACT && (
        <Notice status="warning" title="Large price impact">
          This bet moves the price from {formatCents(quote.priceBefore)} to{' '}
          {formatCents(quote.priceAfter)}.
        </Notice>
      )}
    </>
  );
}
