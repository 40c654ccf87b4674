import { Flex, Span, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { averagePrice, fromDecimal, type Micros } from '#shared/money';
import { Fact, Figure } from '../../../ui/layout/Facts.tsx';
import { Change } from '../../../ui/market/Change.tsx';
import { formatDollars, formatShares, formatTickCents } from '../../../ui/text/format.ts';
import type { Draft } from '../order/draft.ts';
import { totalsOf } from '../order/quoted.ts';
import { redemptionOf, type Redemption } from '../order/redemption.ts';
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

/** What comes back for what cost, under the names that are true of it. */
interface Return {
  headline: string;
  profit: string;
  back: Micros | undefined;
  cost: Micros | null | undefined;
}

function returnOf(isBuy: boolean, { quoted, holding }: Preview, redemption?: Redemption): Return {
  const total = quoted && totalsOf(quoted);
  if (!isBuy) {
    const cost = total && holding && costOf(total.shares, holding);
    return { headline: 'You receive', profit: 'Profit', back: total?.dollars, cost };
  }
  if (redemption?.kept === 0n) {
    return {
      headline: 'Cash back',
      profit: 'Change in cash',
      back: redemption.pairs,
      cost: total?.dollars,
    };
  }
  const [back, cost] = [redemption?.kept ?? total?.shares, redemption?.keptCost ?? total?.dollars];
  return { headline: 'Potential return', profit: 'Profit if right', back, cost };
}

/** The engine's quote. Its rows are there before it is, so that the button does not move. */
export function QuoteSummary({ draft, preview }: { draft: Draft; preview: Preview }): ReactNode {
  const { quoted } = preview;
  const isBuy = draft.side === 'buy';
  const quote = quoted?.quote;
  const total = quoted && totalsOf(quoted);
  const redemption = quoted && redemptionOf(quoted);
  const { headline, cost, back, profit } = returnOf(isBuy, preview, redemption);
  return (
    <Stack gap="2" px="4" py="3" bg="bg.muted" borderRadius="panel" textStyle="sm">
      <dl>
        {redemption && redemption.kept > 0n && (
          <Fact label="Cash back">{formatDollars(redemption.pairs)}</Fact>
        )}
        <Fact label={headline}>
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
        <Figure label="Fees">{quote ? formatDollars(quote.fee) : BLANK}</Figure>
      </Flex>
      <Flex {...ROW}>
        <Figure label="Price impact">
          {quote
            ? `${formatTickCents(quote.priceBefore)} → ${formatTickCents(quote.priceAfter)}`
            : BLANK}
        </Figure>
        <Figure label={profit}>
          {back !== undefined && typeof cost === 'bigint' ? (
            <Change value={back - cost} percentOf={redemption?.kept === 0n ? undefined : cost} />
          ) : (
            BLANK
          )}
        </Figure>
      </Flex>
    </Stack>
  );
}
