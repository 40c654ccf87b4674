import { Button, Span, Stack } from '@chakra-ui/react';
import { Lock } from 'lucide-react';
import { useId, useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { CENT, toDecimal } from '#shared/money';
import type { GameView, MarketView, OutcomeView } from '#shared/views';
import { useWalletBalance } from '../../../chain/balance.ts';
import { useConnected } from '../../../chain/connection.ts';
import { lacksExtensions } from '../../../chain/phantomLink.ts';
import { closeDialog, type BetDialog } from '../../../data/dialogs.ts';
import { useIsOffline } from '../../../data/offline/connection.ts';
import { useIsTrading } from '../../../data/pause.ts';
import { useQuote } from '../../../data/quote.ts';
import { useUser } from '../../../data/session.ts';
import { AmountInput } from '../../../ui/AmountInput.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { explainError } from '../../../ui/explainError.ts';
import { formatGameTime, formatShortDollars } from '../../../ui/format.ts';
import { FormField } from '../../../ui/FormField.tsx';
import { outcomeLabel } from '../../../ui/outcomes.ts';
import { Sheet } from '../../../ui/Sheet.tsx';
import { useIsPhone } from '../../../ui/useIsPhone.ts';
import { NeedsConnection } from '../../offline/index.ts';
import { ObstacleNotice } from '../../safeguards/index.ts';
import { SignInPrompt } from '../connect/SignInPrompt.tsx';
import { WalletChoices } from '../connect/WalletChoices.tsx';
import { Notice, Retry } from '../../../ui/Notice.tsx';
import { isWorking, Progress, STEP_LABELS } from '../payments/Progress.tsx';
import { QuickAmounts } from '../payments/QuickAmounts.tsx';
import { WalletReadiness } from '../payments/WalletReadiness.tsx';
import { Verdict } from '../Verdict.tsx';
import { PaymentSplit } from './PaymentSplit.tsx';
import { QuoteSummary } from './QuoteSummary.tsx';
import { paletteOf, SidePicker } from './SidePicker.tsx';
import { betPath, plainChoice, readBetAmount } from './terms.ts';
import { useBetting } from './useBetting.ts';

export const BET_TITLE = 'Place USDC Bet';
export const GAME_TITLE = 'Buy Team Shares';
const USUAL_AMOUNT = '10';

export interface BetSheetProps {
  open: boolean;
  request: BetDialog;
  market: MarketView;
  /** The one that was tapped. */
  tapped: OutcomeView;
  game?: GameView;
}

export function BetSheet({ open, request, market, tapped, game }: BetSheetProps): ReactNode {
  const user = useUser();
  const wallet = useConnected()?.wallet.kind;
  const { usdc } = useWalletBalance();
  const { stage, verdict, cash, dueFor, obstacleFor, canSend, place } = useBetting(open);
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
  const isTrading = useIsTrading(market);
  const terms = { marketId: market.id, outcome: outcome.id, position: choice.position };
  const { quote, isCurrent, ...quoting } = useQuote(
    amount && isTrading ? { ...terms, amount: toDecimal(amount) } : null,
  );
  const due = dueFor(amount ?? 0n);
  const isBusy = isWorking(stage);
  const ownLimit = obstacleFor(amount ?? 0n);
  const canPay = user !== null && !ownLimit && (due === 0n || canSend(due));
  const isReady = canPay && isCurrent && stage === 'idle';

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!isReady || !amount || !quote) return;
    setUsesWallet(due > 0n);
    place(user, { ...choice, market, game, outcomeLabel: label, amount, quote });
  }

  /** What holds the bet up. It stands by the button, where a short screen cannot hide it. */
  function obstacle(): ReactNode {
    const path = betPath(market.id, choice, amount);
    if (isBusy) return usesWallet && <Progress step={stage} wallet={wallet} />;
    if (isOffline) return <NeedsConnection action="Betting" />;
    if (ownLimit) return <ObstacleNotice {...ownLimit} />;
    if (quoting.error) {
      return (
        <Notice status="error" title="No price" action={<Retry onRetry={quoting.refetch} />}>
          {explainError(quoting.error)}
        </Notice>
      );
    }
    if (user) return due > 0n && <WalletReadiness user={user} amount={due} path={path} />;
    return (
      <>
        <SignInPrompt purpose="place this bet" next={{ ...request, ...choice, amount: typed }} />
        {lacksExtensions() && <WalletChoices path={path} />}
      </>
    );
  }

  const description = (
    <>
      <Span lineClamp={2}>{market.title}</Span>
      {game && `${game.sport} · ${formatGameTime(game.gameTime)}`}
    </>
  );
  const sheet = { open, onClose: closeDialog, title: game ? GAME_TITLE : BET_TITLE, description };
  const leftAsCash = verdict?.tone === 'cash' && (
    <Notice status="warning" title="Your money is safe as cash">
      {verdict.description}
    </Notice>
  );
  if (stage === 'complete' && verdict) {
    return (
      <Sheet {...sheet}>
        <Verdict {...verdict} />
      </Sheet>
    );
  }
  if (!isTrading && !isBusy) {
    return (
      <Sheet {...sheet}>
        {leftAsCash}
        <EmptyState
          py="6"
          icon={Lock}
          title={
            market.status === 'active' ? 'Trading is paused' : 'This market no longer takes bets'
          }
        />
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
        <Stack gap="3" flex="1" minW="0">
          <Stack maxH="40dvh" m="-1" p="1" overflowY="auto" _empty={{ display: 'none' }}>
            {obstacle()}
          </Stack>
          <Button
            type="submit"
            form={formId}
            size="lg"
            colorPalette={paletteOf(market, outcome, choice.position)}
            variant={canPay || isBusy ? 'solid' : 'subtle'}
            disabled={!isReady}
            loading={isBusy}
            loadingText={isBusy && (usesWallet ? STEP_LABELS[stage] : 'Placing bet...')}
          >
            <Span truncate>
              Bet {amount ? `${formatShortDollars(amount)} ` : ''}on {label}
            </Span>
          </Button>
        </Stack>
      }
    >
      <Stack gap="3" mb="-1">
        {leftAsCash}
        <Stack asChild gap="2">
          <form id={formId} noValidate onSubmit={submit}>
            <SidePicker
              {...{ market, outcome, choice }}
              shortNames={game && [game.awayTeamAbbr, game.homeTeamAbbr]}
              disabled={isBusy}
              onChange={setChoice}
            />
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
        <QuoteSummary quote={quote} />
        {user && amount !== undefined && !(isBusy && usesWallet) && (
          <PaymentSplit amount={amount} due={due} cash={cash} />
        )}
      </Stack>
    </Sheet>
  );
}
