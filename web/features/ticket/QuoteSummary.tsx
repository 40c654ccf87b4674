import { Span, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { averagePrice, fromDecimal, type Micros } from '#shared/money';
import { Change } from '../../ui/Change.tsx';
import { Fact } from '../../ui/Facts.tsx';
import { formatDollars, formatShares, formatTickCents } from '../../ui/format.ts';
import type { Draft } from './draft.ts';
import { totalsOf, type Quoted } from './quoted.ts';
import type { Holding } from './terms.ts';

interface QuoteSummaryProps {
  draft: Pick<Draft, 'side' | 'kind'>;
  quoted: Quoted | undefined;
  holding: Holding | null | undefined;
}

const BLANK = <Span color="fg.subtle">–</Span>;

function costOf(shares: Micros, holding: Holding): Micros {
  return (fromDecimal(holding.amount) * shares) / fromDecimal(holding.shares);
}

/** The engine's quote. Its rows are there before it is, so that the button does not move. */
export function QuoteSummary({ draft, quoted, holding }: QuoteSummaryProps): ReactNode {
  const isBuy = draft.side === 'buy';
  const quote = quoted?.quote;
  const total = quoted && totalsOf(quoted);
  const cost = total && (isBuy ? total.dollars : holding && costOf(total.shares, holding));
  const back = total && (isBuy ? total.shares : total.dollars);
  return (
    <Stack as="dl" gap="1.5" textStyle="sm">
      <Fact label="Avg price">
        {total ? formatTickCents(averagePrice(total.dollars, total.shares)) : BLANK}
      </Fact>
      {draft.kind === 'market' ? (
        <Fact label="Shares">{total ? formatShares(total.shares) : BLANK}</Fact>
      ) : (
        <Fact label="Fills now">
          {quote && total
            ? `${formatShares(quote.shares)} of ${formatShares(total.shares)}`
            : BLANK}
        </Fact>
      )}
      <Fact label="Price impact">
        {quote
          ? `${formatTickCents(quote.priceBefore)} → ${formatTickCents(quote.priceAfter)}`
          : BLANK}
      </Fact>
      <Fact label="Fees">$0.00</Fact>
      <Fact label={isBuy ? 'Profit if right' : 'Profit'}>
        {back !== undefined && typeof cost === 'bigint' ? (
          <Change value={back - cost} percentOf={cost} />
        ) : (
          BLANK
        )}
      </Fact>
      <Fact label={isBuy ? 'Potential return' : 'You receive'} mt="1" pt="2" borderTopWidth="1px">
        <Span textStyle="xl" fontWeight="semibold">
          {back === undefined ? BLANK : formatDollars(back)}
        </Span>
      </Fact>
    </Stack>
  );
}
