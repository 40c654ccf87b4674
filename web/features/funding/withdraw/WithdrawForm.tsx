import { Box, Button, Flex } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { Credentials } from '#shared/endpoints/accounts';
import { MIN_WITHDRAWAL } from '#shared/limits';
import { fromDecimal, max, toDecimal, type Micros } from '#shared/money';
import type { WithdrawalView } from '#shared/views';
import { useIsOffline } from '../../../data/api/connection.ts';
import { usePortfolio } from '../../../data/queries/portfolio.ts';
import { useSite } from '../../../data/queries/site.ts';
import { useWithdraw } from '../../../data/queries/withdrawals.ts';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Notice, Retry } from '../../../ui/feedback/Notice.tsx';
import { readAmount, writeAmount } from '../../../ui/forms/amount.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { BESIDE_LABEL } from '../../../ui/forms/credentialFields.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Select } from '../../../ui/forms/Select.tsx';
import { formatBalance, formatShortDollars } from '../../../ui/text/format.ts';
import { ReauthenticationForm } from '../../reauthentication/index.ts';
import { CashBalance } from '../../wallet/index.ts';
import { waitsFor } from './HeldWithdrawals.tsx';
import { useDestination, type Destination, type Destinations } from './useDestination.ts';

function amountProblem(amount: Micros, cash: Micros | undefined, fee: Micros): string | undefined {
  if (amount === 0n) return 'Amount must be more than 0';
  if (cash === undefined || amount + fee === cash) return undefined;
  if (amount > cash) return `You have only ${formatBalance(cash)} of cash`;
  if (amount + fee > cash) return `Leave ${formatBalance(fee)} for the fee`;
  if (amount >= MIN_WITHDRAWAL) return undefined;
  return `Withdraw at least ${formatShortDollars(MIN_WITHDRAWAL)}, or all of your cash`;
}

/** The server also counts the day's other withdrawals, so it may hold more than this foresees. */
function HoldForecast({
  payableAt,
  amount,
}: {
  payableAt: string | undefined;
  amount: Micros;
}): ReactNode {
  const reviewAbove = useSite().data?.withdrawalReviewAbove;
  const awaitsOperator = reviewAbove ? amount > fromDecimal(reviewAbove) : false;
  if (!payableAt && !awaitsOperator) return null;
  return (
    <Notice status="info" title="This withdrawal will be held">
      It will wait {waitsFor({ newWalletUntil: payableAt ?? null, awaitsOperator })}.
    </Notice>
  );
}

function Cost({ to, amount }: { to: Destination; amount: Micros | undefined }): ReactNode {
  const { problem, accountFee, checkAgain } = to;
  if (problem) {
    return (
      <Notice status="warning" title="Not payable now" action={<Retry onRetry={checkAgain} />}>
        {problem}
      </Notice>
    );
  }
  if (!accountFee) return null;
  return (
    <Notice status="info" title={`A one-time fee of ${formatBalance(accountFee)}`}>
      This address has no USDC account yet, and the fee opens one.{' '}
      {amount ? `${formatBalance(amount + accountFee)} leaves your cash in all.` : ''}
    </Notice>
  );
}

/** It needs one destination at least. */
interface WithdrawFormProps extends Destinations {
  /** The address to start with. */
  preferred?: string;
  onAddAddress: () => void;
  onAccepted: (withdrawal: WithdrawalView) => void;
}

export function WithdrawForm(props: WithdrawFormProps): ReactNode {
  const { preferred = '', onAddAddress, onAccepted } = props;
  const portfolio = usePortfolio().data;
  const { mutateAsync, isPending } = useWithdraw();
  const isOffline = useIsOffline();
  const [chosen, setChosen] = useState(preferred);
  const [typed, setTyped] = useState('');

  const to = useDestination(props, chosen);
  const { address: walletAddress, accountFee: fee = 0n } = to;
  const cash = portfolio && fromDecimal(portfolio.cash);
  const { value, error: unreadable } = readAmount(typed);
  const intent = { walletAddress, amount: toDecimal(value ?? 0n) };
  const problem = value === undefined ? unreadable : amountProblem(value, cash, fee);
  const isPayable = to.accountFee !== undefined && !to.problem;
  const isValid = value !== undefined && !problem;
  const withdraw = (credentials: Credentials): Promise<void> =>
    mutateAsync({ ...intent, maxAccountFee: toDecimal(fee), ...credentials }).then(onAccepted);

  return (
    <ReauthenticationForm
      onSubmit={withdraw}
      submitLabel={isValid ? `Withdraw ${formatBalance(value)}` : 'Withdraw'}
      submitProps={{ disabled: !isValid || !isPayable || isOffline, loadingText: 'Withdrawing...' }}
    >
      <FormField
        label="Amount"
        error={problem}
        helper={
          <>
            <CashBalance /> of cash available
          </>
        }
      >
        <Flex position="relative" align="center" w="full">
          <AmountInput value={typed} readOnly={isPending} onChange={setTyped} pe="16" />
          <Button
            position="absolute"
            insetEnd="2"
            size="xs"
            variant="subtle"
            colorPalette="brand"
            disabled={!cash || isPending}
            onClick={() => setTyped(writeAmount(max((cash ?? 0n) - fee, 0n)))}
          >
            Max
          </Button>
        </Flex>
      </FormField>
      <Box position="relative">
        <FormField
          label="Send to"
          helper={
            <Box as="span" wordBreak="break-all">
              {walletAddress}
            </Box>
          }
        >
          <Select
            disabled={isPending}
            options={to.options}
            value={walletAddress}
            onChange={setChosen}
          />
        </FormField>
        <Button {...BESIDE_LABEL} disabled={isPending || isOffline} onClick={onAddAddress}>
          Add an address
        </Button>
      </Box>
      {!isOffline && !isPending && <Cost to={to} amount={problem ? undefined : value} />}
      <HoldForecast payableAt={to.payableAt} amount={value ?? 0n} />
      <NeedsConnection action="Withdrawing" />
    </ReauthenticationForm>
  );
}
