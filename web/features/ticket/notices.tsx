import { Alert, Button } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { fromDecimal } from '#shared/money';
import type { QuoteView } from '#shared/views';
import { useIsOffline } from '../../data/offline/connection.ts';
import { explainError } from '../../ui/explainError.ts';
import { formatTickCents } from '../../ui/format.ts';
import { NeedsConnection } from '../offline/index.ts';
import { hasLargeImpact } from './quoted.ts';
import type { Order } from './useOrder.ts';

interface NoticeProps extends Omit<Alert.RootProps, 'title'> {
  title: string;
  action?: ReactNode;
}

export function Notice({ title, action, children, ...rest }: NoticeProps): ReactNode {
  return (
    <Alert.Root status="warning" role="status" {...rest}>
      <Alert.Indicator />
      <Alert.Content>
        <Alert.Title>{title}</Alert.Title>
        <Alert.Description textStyle="xs">{children}</Alert.Description>
      </Alert.Content>
      {action}
    </Alert.Root>
  );
}

export function ImpactNotice({ quote }: { quote: QuoteView }): ReactNode {
  if (!hasLargeImpact(quote)) return null;
  return (
    <Notice title="Large price impact">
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
    const retry = (
      <Button size="xs" variant="outline" onClick={() => void order.requote()}>
        Try again
      </Button>
    );
    return (
      <Notice status="error" role="alert" title="No quote" action={retry}>
        {explainError(quoteError, 'Check your connection and try again.')}
      </Notice>
    );
  }
  return (
    <>
      {priceMoved && (
        <Notice role="alert" title="Nothing was traded">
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
