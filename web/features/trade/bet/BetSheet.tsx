import { Button, Span } from '@chakra-ui/react';
import { useCallback, useId, useRef, useState, type ReactNode } from 'react';
import { ONE } from '#shared/money';
import type { GameView, MarketView } from '#shared/views';
import { useConnected } from '../../../chain/connection.ts';
import { closeDialog, type BetDialog } from '../../../data/dialogs.ts';
import { usePasskeyOffer } from '../../../data/passkeys/offer.ts';
import { useIsTrading } from '../../../data/queries/pause.ts';
import { useUser } from '../../../data/session/session.ts';
import { writeAmount } from '../../../ui/forms/amount.ts';
import { useIsPhone } from '../../../ui/hooks/useIsPhone.ts';
import { picksOf } from '../../../ui/market/teams.ts';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { formatBalance, formatGameTime, formatShortDollars } from '../../../ui/text/format.ts';
import {
  ResultNotice,
  ResultView,
  SuccessView,
  useWalletTransfer,
  WalletReadiness,
  type WalletTransfer,
} from '../../funding/index.ts';
import { AmountField } from '../form/fields.tsx';
import { LimitOfferLink } from '../form/LimitOfferLink.tsx';
import { LogInLine } from '../form/LogInLine.tsx';
import { NotTrading } from '../form/NotTrading.tsx';
import { OrderFooter } from '../form/OrderFooter.tsx';
import { OrderForm } from '../form/OrderForm.tsx';
import { OutcomePicker } from '../form/OutcomePicker.tsx';
import { QuoteSummary } from '../form/QuoteSummary.tsx';
import { blankDraft, choiceOf, linkTo, revise, subjectOf, type Draft } from '../order/draft.ts';
import { useOrder, type Order } from '../order/useOrder.ts';
import { PaymentSplit } from './PaymentSplit.tsx';
import { ResultPicker } from './ResultPicker.tsx';
import { useBetInPhantom } from './useBetInPhantom.ts';

export const BET_TITLE = 'Place USDC Bet';
export const GAME_TITLE = 'Buy Team Shares';
const USUAL_AMOUNT = '10';
const IN_PHANTOM = {
  tone: 'held',
  title: 'Carry on in Phantom',
  description: 'Your bet is filled in there. Once you place it, it shows in your portfolio.',
} as const;

export interface BetSheetProps {
  open: boolean;
  request: BetDialog;
  market: MarketView;
  game?: GameView;
}

interface PaymentPromptProps {
  order: Order;
  wallet: WalletTransfer;
  edit: (change: Partial<Draft>) => void;
}

/** The way to an account, and then to a wallet that holds enough. */
function PaymentPrompt({ order, wallet, edit }: PaymentPromptProps): ReactNode {
  const user = useUser();
  const connected = useConnected();
  const { subject, draft, cash = 0n, shortfall: amount, deposit: alternative } = order;
  if (!user) return <LogInLine order={order}>Authentication required.</LogInLine>;
  if (amount === 0n) return null;
  const path = linkTo(subject.market.id, draft);
  return (
    <>
      {/* A card provider takes its fee out of a deposit, so a bet often comes back a little short. */}
      {!connected && cash >= ONE && (
        <Button
          variant="subtle"
          colorPalette="brand"
          onClick={() => edit({ amount: writeAmount(cash) })}
        >
          Use only my {formatBalance(cash)} of cash
        </Button>
      )}
      <WalletReadiness deposit={wallet.deposit} {...{ user, amount, path, alternative }} />
    </>
  );
}

/** A market buy that the wallet can help to pay. */
export function BetSheet({ open, request, market, game }: BetSheetProps): ReactNode {
  const [draft, setDraft] = useState(() => ({
    ...blankDraft(choiceOf(market, request)),
    amount: request.amount || USUAL_AMOUNT,
  }));
  const edit = (change: Partial<Draft>): void => setDraft(revise(market, draft, change));
  const wallet = useWalletTransfer();
  const isTrading = useIsTrading(market);
  // The route for games buys only Yes, so a bet against one of three results goes the usual way.
  const backed = game && request.position !== 'no' ? { ...game, market } : undefined;
  const pick = backed && picksOf(backed).find(({ outcome }) => outcome.id === draft.outcomeId);
  const team = game && pick && { gameId: game.id, selection: pick.abbr };
  const order = useOrder({ subject: subjectOf(market, draft), draft, wallet, team, isTrading });
  const inPhantom = useBetInPhantom(order);
  const { step, dollars } = order;
  const result = inPhantom.placed ?? order.result;
  const input = useRef<HTMLInputElement>(null);
  const formId = useId();
  const isPhone = useIsPhone();
  const verb = useUser() ? 'Bet' : 'Sign up to bet';
  const offerPasskey = usePasskeyOffer();
  const finish = useCallback(() => {
    if (!offerPasskey()) closeDialog();
  }, [offerPasskey]);

  const description = (
    <>
      <Span lineClamp={2}>{market.title}</Span>
      {game && `${game.sport} · ${formatGameTime(game.gameTime)}`}
    </>
  );
  const sheet = { open, onClose: closeDialog, title: game ? GAME_TITLE : BET_TITLE, description };
  if (result?.tone === 'success') {
    return (
      <Sheet {...sheet}>
        <SuccessView result={result} isOpen={open} onDone={finish} />
      </Sheet>
    );
  }
  if (inPhantom.isAway) {
    return (
      <Sheet {...sheet}>
        <ResultView {...IN_PHANTOM} />
        <Button w="full" size="lg" variant="outline" onClick={inPhantom.comeBack}>
          Bet here instead
        </Button>
      </Sheet>
    );
  }
  if (!isTrading && !step) {
    return (
      <Sheet {...sheet}>
        <ResultNotice result={result} />
        <NotTrading market={market} />
      </Sheet>
    );
  }
  return (
    <Sheet
      {...sheet}
      isSending={step === 'validating'}
      // On a phone the keyboard would cover the quote.
      initialFocus={isPhone ? undefined : input}
      footer={
        <OrderFooter
          order={order}
          form={formId}
          action="Betting"
          paymentPrompt={<PaymentPrompt order={order} wallet={wallet} edit={edit} />}
          alternative={
            <LimitOfferLink order={order} feeRate={market.feeRate} onLeave={closeDialog} />
          }
          colorPalette={backed ? 'brand' : choiceOf(market, draft).palette}
        >
          <Span truncate>
            {verb} {dollars ? `${formatShortDollars(dollars)} ` : ''}on {order.label}
          </Span>
        </OrderFooter>
      }
    >
      <OrderForm order={order} id={formId}>
        {backed ? (
          <ResultPicker
            game={backed}
            outcomeId={draft.outcomeId}
            onChange={(outcomeId) => edit({ outcomeId })}
            disabled={step !== null}
          />
        ) : (
          <OutcomePicker
            ticket={{ market, draft, edit }}
            label="Outcome"
            disabled={step !== null}
          />
        )}
        <AmountField order={order} edit={edit} inputRef={input} walletUsdc={wallet.usdc ?? 0n} />
        <QuoteSummary draft={draft} preview={order} />
        {!step && <PaymentSplit order={order} />}
      </OrderForm>
    </Sheet>
  );
}
