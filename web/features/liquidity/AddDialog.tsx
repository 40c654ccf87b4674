import { Text } from '@chakra-ui/react';
import { ShieldAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { leastProvision, poolShareFor } from '#shared/markets/liquidity';
import { byProbability, outcomeLabel, outcomePrice } from '#shared/markets/outcomes';
import { fromDecimal, toDecimal, type Micros } from '#shared/money';
import type { MarketView, PoolView } from '#shared/views';
import { useIsCreator } from '../../data/queries/creation.ts';
import { useAddLiquidity } from '../../data/queries/liquidity.ts';
import { usePortfolio } from '../../data/queries/portfolio.ts';
import { useSite } from '../../data/queries/site.ts';
import { useUser } from '../../data/session/session.ts';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { readAmount, type TypedAmount } from '../../ui/forms/amount.ts';
import { AmountInput } from '../../ui/forms/AmountInput.tsx';
import { FormField } from '../../ui/forms/FormField.tsx';
import { Fact, Facts } from '../../ui/layout/Facts.tsx';
import { FormSheet, type MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';
import {
  formatBalance,
  formatDollars,
  formatPercent,
  formatShortDollars,
  formatTickCents,
} from '../../ui/text/format.ts';
import { useLeavingTime } from './notice.ts';

const PRICES_NAMED = 3;

function readProvision(typed: string, least: Micros, cash: string | undefined): TypedAmount {
  const { value = 0n, error } = readAmount(typed);
  if (error !== undefined || value < least)
    return { error: error ?? `Put in at least ${formatShortDollars(least)}` };
  if (cash === undefined || value <= fromDecimal(cash)) return { value };
  return { error: `You have ${formatBalance(cash)} in cash` };
}

function leadingPrices({ outcomes }: MarketView): string {
  const named = byProbability(outcomes)
    .slice(0, PRICES_NAMED)
    .map(
      (outcome) =>
        `${outcomeLabel(outcome, 'yes', outcomes.length)} ${formatTickCents(outcome.probability)}`,
    );
  return named.join(', ') + (outcomes.length > PRICES_NAMED ? '…' : '');
}

export function AddDialog(
  props: MarketDialogProps & { provision: PoolView | null | undefined },
): ReactNode {
  const { market, provision, open, onClose } = props;
  // Held still, so that a price which is pushed while this is open is refused and not agreed to.
  const [shown, setShown] = useState(market);
  const [typed, setTyped] = useState('');
  const [isSubmitted, setSubmitted] = useState(false);
  const cash = usePortfolio().data?.cash;
  const request = useAddLiquidity(market.id);
  const leavingTime = useLeavingTime();
  const isPractice = useSite().data?.cluster === 'localnet';
  const isOperator = useUser()?.role === 'operator';
  const staysToTheEnd = useIsCreator(market) || (isOperator && !isPractice);

  const isNew = !provision || provision.returned;
  const least = leastProvision(isNew ? market.providerCount : 0);
  // Once it is sent, the cash may already have paid for it.
  const { value: amount, error } = readProvision(
    typed,
    least,
    request.isPending ? undefined : cash,
  );
  const prices = shown.outcomes.map((outcome) => outcomePrice(outcome));

  function submit(): void {
    setSubmitted(true);
    if (amount === undefined) return;
    const addition = {
      amount: toDecimal(amount),
      prices: prices.map(toDecimal),
      marketVersion: shown.version,
    };
    request.mutate(addition, {
      onSuccess() {
        toast.success({ title: `${formatDollars(amount)} of liquidity added` });
        onClose();
      },
      onError: () => setShown(market),
    });
  }

  return (
    <FormSheet
      {...{ open, onClose, market, request }}
      title="Add liquidity"
      onSubmit={submit}
      submitLabel={amount ? `Add ${formatShortDollars(amount)}` : 'Add liquidity'}
      beforeSubmit={
        <Notice
          status="warning"
          role="note"
          icon={ShieldAlert}
          title={`The most you can lose is all ${amount ? formatDollars(amount) : 'you put in'}`}
        >
          The pool loses when traders are right, and gains when they are wrong.
        </Notice>
      }
    >
      <FormField
        label="Amount"
        error={isSubmitted ? error : undefined}
        helper={cash && `From your cash of ${formatBalance(cash)}.`}
      >
        <AmountInput value={typed} onChange={setTyped} />
      </FormField>
      <Facts textStyle="sm">
        <Fact label="At these prices" overflowWrap="anywhere">
          {leadingPrices(shown)}
        </Fact>
        <Fact label="It becomes">
          {amount
            ? `${formatPercent(poolShareFor(amount, prices, fromDecimal(shown.liquidityParameter)))} of the pool`
            : '–'}
        </Fact>
      </Facts>
      <Text fontSize="xs" textStyle="prose" color="fg.muted">
        {market.feeRate === '0'
          ? 'This market charges no fee, so its pool earns none.'
          : "Providers share half of the fees on the pool's trades, by their part of it."}{' '}
        {staysToTheEnd
          ? 'Your liquidity stays until the market resolves.'
          : `If you withdraw it, it leaves ${leavingTime}, as cash and perhaps a position.`}
        {provision?.leavesAt && ' Adding cancels the withdrawal that you asked for.'}
      </Text>
    </FormSheet>
  );
}
