import { Flex, Span, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { serverNow } from '#shared/client/server-clock';
import { outcomeLabel, outcomePrice } from '#shared/markets/outcomes';
import { fromDecimal, toDecimal, valueAt } from '#shared/money';
import { toIso } from '#shared/time';
import type { OrderView } from '#shared/views';
import { useIsOffline } from '../../../data/api/connection.ts';
import { useMarket } from '../../../data/queries/markets.ts';
import { useAmendOrder } from '../../../data/queries/orders.ts';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { readCents, readPositive, writeAmount } from '../../../ui/forms/amount.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Select } from '../../../ui/forms/Select.tsx';
import { Fact, Facts } from '../../../ui/layout/Facts.tsx';
import { OutcomeBadge } from '../../../ui/market/OutcomeBadge.tsx';
import { FormSheet } from '../../../ui/overlays/FormSheet.tsx';
import {
  formatDateTime,
  formatDollars,
  formatShares,
  formatTickCents,
} from '../../../ui/text/format.ts';
import { asLimitCents, LIFETIMES } from '../order/draft.ts';

const AS_IT_IS = 'unchanged';

export interface AmendSheetProps {
  /** As it was when the sheet opened. What fills meanwhile comes out of the shares typed. */
  order: OrderView;
  open: boolean;
  onClose: () => void;
}

function expiryFor(lifetime: string): string | null | undefined {
  if (lifetime === AS_IT_IS) return undefined;
  return lifetime === '' ? null : toIso(serverNow() + Number(lifetime));
}

function report(before: OrderView, after: OrderView, label: string): void {
  const filled = fromDecimal(after.filledShares) - fromDecimal(before.filledShares);
  const verb = after.side === 'buy' ? 'Bought' : 'Sold';
  const traded = filled > 0n ? `${verb} ${formatShares(filled)} shares of ${label}. ` : '';
  const left =
    after.status === 'open'
      ? `${formatShares(after.remainingShares)} shares at ${formatTickCents(after.limitPrice ?? 0n)} are in the book.`
      : 'Nothing is left in the book.';
  toast.success({ title: 'Order changed', description: traded + left });
}

export function AmendSheet({ order, open, onClose }: AmendSheetProps): ReactNode {
  const { side, position, expiresAt } = order;
  const [oldPrice, oldShares] = [
    fromDecimal(order.limitPrice ?? '0'),
    fromDecimal(order.remainingShares),
  ];
  const [draft, setDraft] = useState({
    cents: asLimitCents(oldPrice),
    shares: writeAmount(oldShares),
    lifetime: expiresAt ? AS_IT_IS : '',
  });
  const { data: market } = useMarket(order.marketId);
  const request = useAmendOrder();
  const isOffline = useIsOffline();

  const [price, shares] = [readCents(draft.cents), readPositive(draft.shares, 'Shares')];
  const terms =
    price.value !== undefined && shares.value !== undefined
      ? { price: price.value, shares: shares.value }
      : undefined;
  const outcome = market?.outcomes.find(({ id }) => id === order.outcomeId);
  const current = outcome && outcomePrice(outcome, position);
  const keepsPlace = terms?.price === oldPrice && terms.shares <= oldShares;
  const crosses =
    terms &&
    current !== undefined &&
    !keepsPlace &&
    (side === 'buy' ? terms.price > current : terms.price < current);
  const unchanged = expiresAt ? [{ value: AS_IT_IS, label: formatDateTime(expiresAt) }] : [];

  function edit(change: Partial<typeof draft>): void {
    setDraft({ ...draft, ...change });
    if (request.isError) request.reset();
  }

  function submit(): void {
    if (!terms) return;
    const amendment = {
      orderId: order.id,
      limitPrice: toDecimal(terms.price),
      shares: toDecimal(fromDecimal(order.filledShares) + terms.shares),
      expiresAt: expiryFor(draft.lifetime),
      // A change of wording cancels every order, so one that rests was placed under today's.
      marketVersion: market?.version,
    };
    request.mutate(amendment, {
      onSuccess(amended) {
        report(
          order,
          amended,
          outcomeLabel({ name: order.outcomeName }, position, market?.outcomes.length),
        );
        onClose();
      },
    });
  }

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Edit order"
      subject={order.marketTitle}
      onSubmit={submit}
      request={request}
      submitLabel="Save changes"
      submitProps={{ disabled: isOffline || !terms }}
      beforeSubmit={
        <>
          <NeedsConnection action="Changing an order" />
          {crosses && order.timeInForce !== 'post_only' && (
            <Notice status="warning">
              This is {side === 'buy' ? 'above' : 'below'} the price now, so the order will trade at
              once{market?.feeRate === '0' ? '' : ', with a fee'}.
            </Notice>
          )}
        </>
      }
    >
      <Flex align="center" gap="2" textStyle="sm">
        <Span fontWeight="medium">{side === 'buy' ? 'Buy' : 'Sell'}</Span>
        <OutcomeBadge
          outcome={{ name: order.outcomeName }}
          position={position}
          outcomeCount={market?.outcomes.length}
        />
        {current !== undefined && (
          <Span ms="auto" flexShrink="0" color="fg.muted">
            Now {formatTickCents(current)}
          </Span>
        )}
      </Flex>
      <Flex gap="3">
        <FormField label="Limit price" error={price.error} minW="0">
          <AmountInput
            prefix=""
            suffix="¢"
            size="md"
            value={draft.cents}
            onChange={(cents) => edit({ cents })}
          />
        </FormField>
        <FormField label="Shares left" error={shares.error} minW="0">
          <AmountInput
            prefix=""
            size="md"
            value={draft.shares}
            onChange={(typed) => edit({ shares: typed })}
          />
        </FormField>
      </Flex>
      <FormField label="Expires">
        <Select
          options={[
            ...unchanged,
            ...LIFETIMES.map(([label, value]) => ({ value: String(value), label })),
          ]}
          value={draft.lifetime}
          onChange={(lifetime) => edit({ lifetime })}
        />
      </FormField>
      <Facts textStyle="sm">
        <Fact label="Amount left">
          {terms ? formatDollars(valueAt(terms.shares, terms.price)) : '–'}
        </Fact>
      </Facts>
      <Text textStyle="xs" color="fg.muted">
        {keepsPlace
          ? 'The order keeps its place in the queue.'
          : 'With a new price or more shares, the order goes behind others at its price.'}
      </Text>
    </FormSheet>
  );
}
