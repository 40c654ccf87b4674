import { useId, useRef, useState, type ReactNode } from 'react';
import type { PositionView } from '#shared/views';
import { Sheet } from '../../ui/overlays/Sheet.tsx';
import { SharesField } from './form/fields.tsx';
import { OrderFooter } from './form/OrderFooter.tsx';
import { OrderForm } from './form/OrderForm.tsx';
import { QuoteSummary } from './form/QuoteSummary.tsx';
import { TradeSubject } from './form/TradeSubject.tsx';
import { blankDraft } from './order/draft.ts';
import { allSharesText } from './order/terms.ts';
import { useOrder } from './order/useOrder.ts';

/** Sells a position: all of it, unless the trader says less. */
export function SellDialog({
  held,
  onClose,
}: {
  held: PositionView;
  onClose: () => void;
}): ReactNode {
  const [draft, setDraft] = useState({ ...blankDraft(held, 'sell'), shares: allSharesText(held) });
  const order = useOrder({ subject: held, draft, onPlaced: onClose });
  const formId = useId();
  // Focus on the field would raise a phone's keyboard over the quote.
  const form = useRef<HTMLFormElement>(null);
  return (
    <Sheet
      open
      onClose={onClose}
      title="Sell position"
      initialFocus={form}
      dismissible={!order.step}
      footer={
        <OrderFooter order={order} form={formId}>
          Confirm sale
        </OrderFooter>
      }
    >
      <OrderForm order={order} id={formId} ref={form}>
        <TradeSubject order={order} />
        <SharesField order={order} edit={(change) => setDraft({ ...draft, ...change })} />
        <QuoteSummary draft={draft} preview={order} />
      </OrderForm>
    </Sheet>
  );
}
