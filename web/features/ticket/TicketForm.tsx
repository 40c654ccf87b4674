import { Button, chakra, Flex, Span, Text } from '@chakra-ui/react';
import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { fromDecimal, type Micros } from '#shared/money';
import { openDialog } from '../../data/dialogs.ts';
import { useIsOffline } from '../../data/offline/connection.ts';
import { usePositions } from '../../data/portfolio.ts';
import { unansweredId } from '../../data/sendOrder.ts';
import { useSession } from '../../data/session.ts';
import { formatBalance, formatDollars, formatShortDollars } from '../../ui/format.ts';
import { outcomeLabel } from '../../ui/outcomes.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { StopButton, useStopSheet } from '../stops/index.ts';
import { ConfirmDialog } from './ConfirmDialog.tsx';
import { choiceOf, isSameStake, outcomeOf } from './draft.ts';
import { AmountField, LimitFields, SharesField } from './fields.tsx';
import { OrderNotices } from './notices.tsx';
import { hasLargeImpact, takesMostCash, totalsOf, type Quoted } from './quoted.ts';
import { QuoteSummary } from './QuoteSummary.tsx';
import { StakePicker } from './StakePicker.tsx';
import { SubmitButton } from './SubmitButton.tsx';
import { useOrder, type Order } from './useOrder.ts';
import type { Ticket } from './useTicket.ts';

const SIDES = [
  { value: 'buy', label: 'Buy' },
  { value: 'sell', label: 'Sell' },
] as const;
const KINDS = [
  { value: 'market', label: 'Market' },
  { value: 'limit', label: 'Limit' },
] as const;

/** An amount that was typed is known before its quote is. */
function dollarsOf({ terms, quoted }: Order): Micros | undefined {
  if (terms?.amount) return fromDecimal(String(terms.amount));
  return quoted && totalsOf(quoted).dollars;
}

export function TicketForm({ ticket, inSheet }: { ticket: Ticket; inSheet?: boolean }): ReactNode {
  const { market, draft, edit, sizeField } = ticket;
  const { outcomeId, position, side, kind } = draft;
  const { user, status } = useSession();
  const label = outcomeLabel(outcomeOf(market, outcomeId), position, market.outcomes.length);
  const order = useOrder(market.id, draft, label);
  const [review, setReview] = useState<{ quoted: Quoted; open: boolean }>();
  // A confirmation holds its quote still, and that quote will be old when the connection is back.
  if (useIsOffline() && review?.open && !order.isSending) setReview({ ...review, open: false });
  const endReview = (): void => setReview((before) => before && { ...before, open: false });

  const stops = useStopSheet();
  const positions = usePositions({ status: 'active', marketId: market.id });
  const held = positions.data?.find((each) => isSameStake(each, draft));

  const { cash, quoted } = order;
  const choice = choiceOf(market, draft);
  const dollars = dollarsOf(order);
  // A first try whose answer was lost may have spent the cash. Its retry must not ask for more.
  const isRetry = user && order.terms && unansweredId(user.id, order.terms) !== undefined;
  const shortfall =
    side === 'buy' && dollars && cash !== undefined && !isRetry ? dollars - cash : 0n;
  const needsDeposit = kind === 'limit' && shortfall > 0n;

  async function place(shown: Quoted): Promise<void> {
    const isPlaced = await order.send(shown);
    endReview();
    if (!isPlaced) return;
    edit({ amount: '', shares: '' });
    ticket.close();
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (!order.isReady || !quoted || needsDeposit) return;
    if (!user) {
      openDialog({ kind: 'login' });
    } else if (shortfall > 0n) {
      const amount = String(quoted.terms.amount);
      ticket.close();
      openDialog({ kind: 'bet', marketId: market.id, outcomeId, position, amount });
    } else if (hasLargeImpact(quoted.quote) || takesMostCash(quoted, cash)) {
      setReview({ quoted, open: true });
    } else {
      void place(quoted);
    }
  }

  function hint(): string | undefined {
    if (status === 'signedOut') return 'You will be asked to log in first.';
    if (shortfall <= 0n) return undefined;
    const rest = formatDollars(shortfall);
    if (needsDeposit) return `This order needs ${rest} more than your cash.`;
    return cash
      ? `Uses your ${formatBalance(cash)} of cash and ${rest} from your wallet.`
      : 'You pay in USDC from your wallet.';
  }

  const fields = { draft, edit, order, inputRef: sizeField };
  return (
    <>
      <chakra.form display="flex" flexDirection="column" gap="3" noValidate onSubmit={submit}>
        <Flex justify="space-between" gap="2">
          <Segmented
            label="Buy or sell"
            size="sm"
            flex="1"
            options={SIDES}
            value={side}
            onChange={(value) => edit({ side: value })}
          />
          <Segmented
            label="Order type"
            size="sm"
            flex="1"
            options={KINDS}
            value={kind}
            onChange={(value) => edit({ kind: value })}
          />
        </Flex>
        <StakePicker ticket={ticket} label="Outcome" />
        {kind === 'limit' && <LimitFields {...fields} />}
        {side === 'buy' && kind === 'market' ? (
          <AmountField {...fields} />
        ) : (
          <SharesField {...fields} />
        )}
        <QuoteSummary draft={draft} quoted={quoted} holding={order.holding} />
        <OrderNotices order={order} />
        {side === 'sell' && held && (
          <StopButton held={held} size="sm" onClick={() => stops.open(held)}>
            Set a stop-loss or take-profit
          </StopButton>
        )}
        <Flex
          direction="column"
          gap="2"
          // In a short sheet the button stays under the thumb while the rest scrolls.
          css={inSheet ? { position: 'sticky', bottom: '-5', pt: '2', pb: '4', mb: '-5' } : {}}
          bg={inSheet ? 'bg.raised' : undefined}
        >
          {needsDeposit ? (
            <Button size="lg" onClick={() => openDialog({ kind: 'deposit' })}>
              Deposit
            </Button>
          ) : (
            <SubmitButton order={order} colorPalette={side === 'buy' ? choice.palette : 'brand'}>
              {side === 'buy' ? 'Buy' : 'Sell'} <Span truncate>{choice.label}</Span>{' '}
              {dollars !== undefined && formatShortDollars(dollars)}
            </SubmitButton>
          )}
          <Text textStyle="xs" color="fg.muted" textAlign="center" _empty={{ display: 'none' }}>
            {hint()}
          </Text>
        </Flex>
      </chakra.form>
      {stops.sheet}
      {review && (
        <ConfirmDialog
          ticket={ticket}
          order={order}
          {...review}
          onConfirm={() => void place(review.quoted)}
          onClose={endReview}
        />
      )}
    </>
  );
}
