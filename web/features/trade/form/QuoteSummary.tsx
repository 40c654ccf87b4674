import { Flex, Span, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { averagePrice, fromDecimal, type Micros } from '#shared/money';
import { Fact, Figure } from '../../../ui/layout/Facts.tsx';
import { Change } from '../../../ui/market/Change.tsx';
import { formatDollars, formatShares, formatTickCents } from '../../../ui/text/format.ts';
import type { Draft } from '../order/draft.ts';
import { totalsOf } from '../order/quoted.ts';
import type { Holding } from '../order/terms.ts';
import type { Preview } from '../order/useOrder.ts';

const BLANK = <Span color="fg.subtle">–</Span>;
const ROW = {
  as: 'dl',
  justify: 'space-between',
  wrap: 'wrap',
  gap: '2',
  css: { '& > :last-of-type': { textAlign: 'end' } },
} as const;

function costOf(shares: Micros, holding: Holding): Micros {
  return (fromDecimal(holding.amount) * shares) / fromDecimal(holding.shares);
}

/** The engine's quote. Its rows are there before it is, so that the button does not move. */
export function QuoteSummary({ draft, preview }: { draft: Draft; preview: Preview }): ReactNode {
  const { quoted, holding } = preview;
  const isBuy = draft.side === 'buy';
  const quote = quoted?.quote;
  const total = quoted && totalsOf(quoted);
  const cost = total && (isBuy ? total.dollars : holding && costOf(total.shares, holding));
  const back = total && (isBuy ? total.shares : total.dollars);
  return (
    <Stack gap="2" px="4" py="3" bg="bg.muted" borderRadius="panel" textStyle="sm">
      <dl>
        <Fact label={isBuy ? 'Potential return' : 'You receive'}>
          <Span textStyle="xl" fontWeight="bold">
            {back === undefined ? BLANK : formatDollars(back)}
          </Span>
        </Fact>
      </dl>
      <Flex {...ROW}>
        <Figure label="Avg price">
          {total ? formatTickCents(averagePrice(total.dollars, total.shares)) : BLANK}
        </Figure>
        {draft.kind === 'market' ? (
          <Figure label="Shares">{total ? formatShares(total.shares) : BLANK}</Figure>
        ) : (
          <Figure label="Fills now">
            {quote && total
              ? `${formatShares(quote.shares)} of ${formatShares(total.shares)}`
              : BLANK}
          </Figure>
        )}
        <Figure label="Fees">{formatDollars(0n)}</Figure>
      </Flex>
      <Flex {...ROW}>
        <Figure label="Price impact">
          {quote
            ? `${formatTickCents(quote.priceBefore)} → ${formatTickCents(quote.priceAfter)}`
            : BLANK}
        </Figure>
        <Figure label={isBuy ? 'Profit if right' : 'Profit'}>
          {back !== undefined && typeof cost === 'bigint' ? (
            <Change value={back - cost} percentOf={cost} />
          ) : (
            BLANK
          )}
        </Figure>
      </Flex>
    </Stack>
  );
}
