import { Button, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { ONE } from '#shared/money';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { formatDollars, formatTickCents } from '../../../ui/text/format.ts';
import { totalsOf, worstPrice } from '../order/quoted.ts';
import type { Order } from '../order/useOrder.ts';
import { QuoteSummary } from './QuoteSummary.tsx';
import { RedemptionNotice } from './RedemptionNotice.tsx';
import { TradeSubject } from './TradeSubject.tsx';

export function ConfirmDialog({ order }: { order: Order }): ReactNode {
  const { confirmation, draft, answerConfirmation } = order;
  if (!confirmation) return null;
  const { quoted, warnings, isOpen } = confirmation;
  const isBuy = draft.side === 'buy';
  // No share costs more than $1, so a higher bound says nothing.
  const isBounded = draft.kind === 'market' && worstPrice(quoted) < ONE;
  const back = (): void => answerConfirmation(false);
  return (
    <Sheet
      open={isOpen}
      onClose={back}
      title="Confirm trade"
      footer={
        <>
          <Button size="lg" variant="outline" onClick={back}>
            Back
          </Button>
          <Button size="lg" flex="1" onClick={() => answerConfirmation(true)}>
            Confirm {isBuy ? 'buy' : 'sale'}
          </Button>
        </>
      }
    >
      <Stack gap="3">
        <TradeSubject order={order}>
          {isBuy ? 'Buy' : 'Sell'} {formatDollars(totalsOf(quoted).dollars)} of
        </TradeSubject>
        {warnings.map(({ title, description }) => (
          <Notice key={title} status="warning" title={title}>
            {description}
          </Notice>
        ))}
        <RedemptionNotice order={order} quoted={quoted} />
        <QuoteSummary draft={draft} preview={confirmation} />
        {isBounded && (
          <Text textStyle="xs" color="fg.muted">
            Nothing trades if the average price {isBuy ? 'rises above' : 'falls below'}{' '}
            {formatTickCents(worstPrice(quoted))}.
          </Text>
        )}
      </Stack>
    </Sheet>
  );
}
