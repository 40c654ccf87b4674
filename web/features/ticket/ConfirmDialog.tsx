import { Button, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { formatBalance, formatDollars, formatTickCents } from '../../ui/format.ts';
import { OutcomeBadge } from '../../ui/OutcomeBadge.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Sheet } from '../../ui/Sheet.tsx';
import { outcomeOf } from './draft.ts';
import { ImpactNotice } from './notices.tsx';
import { takesMostCash, totalsOf, worstPrice, type Quoted } from './quoted.ts';
import { QuoteSummary } from './QuoteSummary.tsx';
import { TradeSubject } from './TradeSubject.tsx';
import type { Order } from './useOrder.ts';
import type { Ticket } from './useTicket.ts';

interface ConfirmDialogProps {
  ticket: Ticket;
  order: Order;
  /** Held still while it is read: what the trader confirms is what bounds the fill. */
  quoted: Quoted;
  open: boolean;
  onConfirm: () => void;
  onClose: () => void;
}

export function ConfirmDialog(props: ConfirmDialogProps): ReactNode {
  const { ticket, order, quoted, onClose } = props;
  const { market, draft } = ticket;
  const isBuy = draft.side === 'buy';
  const dollars = formatDollars(totalsOf(quoted).dollars);
  return (
    <Sheet
      open={props.open}
      onClose={onClose}
      title="Confirm trade"
      dismissible={!order.isSending}
      footer={
        <>
          <Button size="lg" variant="outline" disabled={order.isSending} onClick={onClose}>
            Back
          </Button>
          <Button size="lg" flex="1" loading={order.isSending} onClick={props.onConfirm}>
            Confirm {isBuy ? 'buy' : 'sale'}
          </Button>
        </>
      }
    >
      <Stack gap="4">
        <TradeSubject title={market.title}>
          <Stack direction="row" align="center" gap="2" maxW="full" whiteSpace="nowrap">
            {isBuy ? 'Buy' : 'Sell'} {dollars} of
            <OutcomeBadge
              outcome={outcomeOf(market, draft.outcomeId)}
              position={draft.position}
              outcomeCount={market.outcomes.length}
            />
          </Stack>
        </TradeSubject>
        <ImpactNotice quote={quoted.quote} />
        {takesMostCash(quoted, order.cash) && (
          <Notice status="warning" title="Most of your cash">
            This order takes {dollars} of your {formatBalance(order.cash ?? 0n)}.
          </Notice>
        )}
        <QuoteSummary draft={draft} quoted={quoted} holding={order.holding} />
        {draft.kind === 'market' && (
          <Text textStyle="xs" color="fg.muted">
            Nothing trades if the average price {isBuy ? 'rises above' : 'falls below'}{' '}
            {formatTickCents(worstPrice(quoted))}.
          </Text>
        )}
      </Stack>
    </Sheet>
  );
}
