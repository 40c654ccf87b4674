import { useId, useRef, useState, type ReactNode } from 'react';
import type { PositionView } from '#shared/views';
import { useMarket } from '../../data/queries/markets.ts';
import { useIsTrading } from '../../data/queries/pause.ts';
import { Sheet } from '../../ui/overlays/Sheet.tsx';
import { ResultNotice } from '../funding/index.ts';
import { SharesField } from './form/fields.tsx';
import { LimitOfferLink } from './form/LimitOfferLink.tsx';
import { NotTrading } from './form/NotTrading.tsx';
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
  const market = useMarket(held.marketId).data;
  const isTrading = useIsTrading(market);
  const order = useOrder({ subject: held, draft, isTrading, onPlaced: onClose });
  const formId = useId();
  // Focus on the field would raise a phone's keyboard over the quote.
  const form = useRef<HTMLFormElement>(null);
  const sheet = { open: true, onClose, title: 'Sell position' };
  if (market && !isTrading && !order.step) {
    return (
      <Sheet {...sheet}>
        <ResultNotice result={order.result} />
        <NotTrading market={market} />
      </Sheet>
    );
  }
  return (
    <Sheet
      {...sheet}
      initialFocus={form}
      isSending={order.step !== null}
      footer={
        <OrderFooter
          order={order}
          form={formId}
          alternative={
            market && <LimitOfferLink order={order} feeRate={market.feeRate} onLeave={onClose} />
          }
        >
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
