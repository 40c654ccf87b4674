import { Button, Span, Stack } from '@chakra-ui/react';
import { useId, useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { CENT, toDecimal } from '#shared/money';
import type { MarketView, OutcomeView } from '#shared/views';
import { useWalletBalance } from '../../../chain/balance.ts';
import { useConnected } from '../../../chain/connection.ts';
import { findPhantom } from '../../../chain/phantom.ts';
import { lacksExtensions } from '../../../chain/phantomLink.ts';
import { closeDialog, type BetDialog } from '../../../data/dialogs.ts';
import { useIsOffline } from '../../../data/offline/connection.ts';
import { useQuote } from '../../../data/quote.ts';
import { useUser } from '../../../data/session.ts';
import { AmountInput } from '../../../ui/AmountInput.tsx';
import { explainError } from '../../../ui/explainError.ts';
import { formatShortDollars } from '../../../ui/format.ts';
import { FormField } from '../../../ui/FormField.tsx';
import { outcomeLabel } from '../../../ui/outcomes.ts';
import { Sheet } from '../../../ui/Sheet.tsx';
import { useIsPhone } from '../../../ui/useIsPhone.ts';
import { NeedsConnection } from '../../offline/index.ts';
import { SignInPrompt } from '../connect/SignInPrompt.tsx';
import { WalletChoices } from '../connect/WalletChoices.tsx';
import { Notice } from '../Notice.tsx';
import { isWorking, Progress, STEP_LABELS } from '../payments/Progress.tsx';
import { QuickAmounts } from '../payments/QuickAmounts.tsx';
import { WalletReadiness } from '../payments/WalletReadiness.tsx';
import { Verdict } from '../Verdict.tsx';
import { PaymentSplit } from './PaymentSplit.tsx';
import { QuoteSummary } from './QuoteSummary.tsx';
import { SidePicker } from './SidePicker.tsx';
import { betPath, plainChoice, readBetAmount } from './terms.ts';
import { useBetting } from './useBetting.ts';

export const BET_TITLE = 'Place USDC Bet';
const USUAL_AMOUNT = '10';

interface BetSheetProps {
  open: boolean;
  request: BetDialog;
  market: MarketView;
  /** The one that was tapped. */
  tapped: OutcomeView;
}

export function BetSheet({ open, request, market, tapped }: BetSheetProps): ReactNode {
  const user = useUser();
  const wallet = useConnected()?.wallet.kind;
  const { usdc } = useWalletBalance();
  const { stage, verdict, cash, dueFor, canSend, place } = useBetting(open);
  const [choice, setChoice] = useState(() => plainChoice(market, request));
  const [typed, setTyped] = useState(request.amount || USUAL_AMOUNT);
  const [usesWallet, setUsesWallet] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const formId = useId();
  const isPhone = useIsPhone();
  const isOffline = useIsOffline();

  const outcome = market.outcomes.find(({ id }) => id === choice.outcomeId) ?? tapped;
  const label = outcomeLabel(outcome, choice.position, market.outcomes.length);
  const { value: amount, error } = readBetAmount(typed);
  const isTrading = market.status === 'active';
  const terms = { marketId: market.id, outcome: outcome.id, position: choice.position };
  const { quote, isCurrent, ...quoting } = useQuote(
    amount && isTrading ? { ...terms, amount: toDecimal(amount) } : null,
  );
  const due = dueFor(amount ?? 0n);
  const isBusy = isWorking(stage);
  const isReady = user !== null && isCurrent && stage === 'idle' && (due === 0n || canSend(due));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!isReady || !amount || !quote) return;
    setUsesWallet(due > 0n);
    place(user, { ...choice, market, outcomeLabel: label, amount, quote });
  }

  function nextStep(): ReactNode {
    const path = betPath(market.id, choice, amount);
    if (isWorking(stage) && usesWallet) return <Progress step={stage} wallet={wallet} />;
    if (!isTrading) return <Notice status="neutral" title="This market no longer takes bets" />;
    if (isOffline) return <NeedsConnection action="Betting" />;
    if (quoting.error) {
      const retry = (
        <Button size="sm" variant="outline" onClick={() => void quoting.refetch()}>
          Try again
        </Button>
      );
      return (
        <Notice status="error" title="No price" action={retry}>
          {explainError(quoting.error)}
        </Notice>
      );
    }
    if (!user) {
      return (
        <>
          <SignInPrompt purpose="place this bet" next={{ ...request, ...choice, amount: typed }} />
          {lacksExtensions() && !findPhantom() && <WalletChoices path={path} />}
        </>
      );
    }
    if (!amount) return null;
    return (
      <>
        <PaymentSplit amount={amount} due={due} />
        {due > 0n && <WalletReadiness user={user} amount={due} path={path} />}
      </>
    );
  }

  const sheet = { open, onClose: closeDialog, title: BET_TITLE, description: market.title };
  if (stage === 'complete' && verdict) {
    return (
      <Sheet {...sheet}>
        <Verdict {...verdict} />
      </Sheet>
    );
  }
  return (
    <Sheet
      {...sheet}
      dismissible={stage !== 'validating'}
      // On a phone the keyboard would cover the quote.
      initialFocus={isPhone ? undefined : input}
      footer={
        <Button
          type="submit"
          form={formId}
          size="lg"
          flex="1"
          disabled={!isReady}
          loading={isBusy}
          loadingText={isBusy && (usesWallet ? STEP_LABELS[stage] : 'Placing bet...')}
        >
          <Span truncate>
            Bet {amount ? `${formatShortDollars(amount)} ` : ''}on {label}
          </Span>
        </Button>
      }
    >
      <Stack gap="3">
        {verdict?.tone === 'cash' && (
          <Notice status="warning" title="Your money is safe as cash">
            {verdict.description}
          </Notice>
        )}
        <Stack asChild gap="2">
          <form id={formId} noValidate onSubmit={submit}>
            <SidePicker {...{ market, outcome, choice }} disabled={isBusy} onChange={setChoice} />
            <FormField label="Amount" error={error} mt="1">
              <AmountInput
                ref={input}
                value={typed}
                readOnly={isBusy}
                onChange={setTyped}
                onFocus={({ target }) => target.select()}
              />
            </FormField>
            <QuickAmounts
              value={amount}
              most={(((cash ?? 0n) + (usdc ?? 0n)) / CENT) * CENT}
              disabled={isBusy}
              onPick={setTyped}
            />
          </form>
        </Stack>
        {isTrading && <QuoteSummary quote={quote} />}
        {nextStep()}
      </Stack>
    </Sheet>
  );
}
