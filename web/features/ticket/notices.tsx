import type { ReactNode } from 'react';
import { fromDecimal } from '#shared/money';
import type { QuoteView } from '#shared/views';
import { useIsOffline } from '../../data/offline/connection.ts';
import { explainError } from '../../ui/explainError.ts';
import { formatTickCents } from '../../ui/format.ts';
import { Notice, Retry } from '../../ui/Notice.tsx';
import { NeedsConnection } from '../offline/index.ts';
import { hasLargeImpact } from './quoted.ts';
import type { Order } from './useOrder.ts';

export function ImpactNotice({ quote }: { quote: QuoteView }): ReactNode {
  if (!hasLargeImpact(quote)) return null;
  return (
    <Notice status="warning" title="Large price impact">
      The price is {formatTickCents(quote.priceBefore)}, but an order this size averages{' '}
      {formatTickCents(quote.averagePrice)} a share.
    </Notice>
  );
}

/** Whatever the trader should know before sending this order. */
export function OrderNotices({ order }: { order: Order }): ReactNode {
  const { quoted, quoteError, priceMoved, holding } = order;
  if (useIsOffline()) return <NeedsConnection action="Trading" />;
  if (quoteError) {
    return (
      <Notice status="error" title="No quote" action={<Retry onRetry={order.requote} />}>
        {explainError(quoteError, 'Check your connection and try again.')}
      </Notice>
    );
  }
  return (
    <>
      {priceMoved && (
        <Notice status="warning" urgent title="Nothing was traded">
          {priceMoved} Check the new quote before you try again.
        </Notice>
      )}
      {quoted && <ImpactNotice quote={quoted.quote} />}
      {quoted?.terms.all && holding && fromDecimal(holding.reservedShares) > 0n && (
        <Notice status="info" title="Replaces your open orders">
          Selling everything first cancels your other orders to sell these shares.
        </Notice>
      )}
    </>
  );
}
