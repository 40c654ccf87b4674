import { chakra, Stack } from '@chakra-ui/react';
import { useId, useRef, useState, type ReactNode, type SyntheticEvent } from 'react';
import type { PositionView } from '#shared/views';
import { OutcomeBadge } from '../../ui/OutcomeBadge.tsx';
import { outcomeLabel } from '../../ui/outcomes.ts';
import { Sheet } from '../../ui/Sheet.tsx';
import { blankDraft, type Draft } from './draft.ts';
import { SharesField } from './fields.tsx';
import { OrderNotices } from './notices.tsx';
import { QuoteSummary } from './QuoteSummary.tsx';
import { SubmitButton } from './SubmitButton.tsx';
import { allSharesText } from './terms.ts';
import { TradeSubject } from './TradeSubject.tsx';
import { useOrder } from './useOrder.ts';

/** Confirms the sale of a position: all of it, unless the trader says less. */
export function SellDialog({
  held,
  onClose,
}: {
  held: PositionView;
  onClose: () => void;
}): ReactNode {
  const { market, outcome, position } = held;
  const [draft, setDraft] = useState({ ...blankDraft(held, 'sell'), shares: allSharesText(held) });
  const order = useOrder(market.id, draft, outcomeLabel(outcome, position, market.outcomeCount));
  const formId = useId();
  // Focus on the field would raise a phone's keyboard over the quote.
  const form = useRef<HTMLFormElement>(null);
  const edit = (change: Partial<Draft>): void => setDraft({ ...draft, ...change });

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    if (order.isReady && order.quoted && (await order.send(order.quoted))) onClose();
  }

  return (
    <Sheet
      open
      onClose={onClose}
      title="Sell position"
      initialFocus={form}
      dismissible={!order.isSending}
      footer={
        <SubmitButton order={order} form={formId}>
          Confirm sale
        </SubmitButton>
      }
    >
      <chakra.form
        id={formId}
        ref={form}
        tabIndex={-1}
        _focusVisible={{ outline: 'none' }}
        noValidate
        onSubmit={(event) => void submit(event)}
      >
        <Stack gap="4">
          <TradeSubject title={market.title}>
            <OutcomeBadge
              outcome={outcome}
              position={position}
              outcomeCount={market.outcomeCount}
            />
          </TradeSubject>
          <SharesField draft={draft} edit={edit} order={order} />
          <QuoteSummary draft={draft} quoted={order.quoted} holding={order.holding} />
          <OrderNotices order={order} />
        </Stack>
      </chakra.form>
    </Sheet>
  );
}
