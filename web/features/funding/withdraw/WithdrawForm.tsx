import { Button, Flex, Input } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { codeProblem } from '#shared/accounts/account-safety';
import { MIN_WITHDRAWAL } from '#shared/limits';
import { fromDecimal, toDecimal, type Micros } from '#shared/money';
import type { UserView, WithdrawalView } from '#shared/views';
import { useConnected } from '../../../chain/connection.ts';
import { hasCode } from '../../../data/api/client.ts';
import { useIsOffline } from '../../../data/api/connection.ts';
import { usePortfolio } from '../../../data/queries/portfolio.ts';
import { useSite } from '../../../data/queries/site.ts';
import { useWithdraw } from '../../../data/queries/withdrawals.ts';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { readAmount, writeAmount } from '../../../ui/forms/amount.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { CodeField } from '../../../ui/forms/credentialFields.tsx';
import { Form } from '../../../ui/forms/Form.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Select } from '../../../ui/forms/Select.tsx';
import { formatBalance, formatShortDollars, shortAddress } from '../../../ui/text/format.ts';
import { CashBalance } from '../../wallet/index.ts';
import { waitsFor } from './HeldWithdrawals.tsx';

function amountProblem(amount: Micros, cash: Micros | undefined): string | undefined {
  if (amount === 0n) return 'Amount must be more than 0';
  if (cash === undefined || amount === cash) return undefined;
  if (amount > cash) return `You have only ${formatBalance(cash)} of cash`;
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

interface WithdrawFormProps {
  /** At least one. */
  proven: UserView['wallets'];
  needsCode: boolean;
  onAccepted: (withdrawal: WithdrawalView) => void;
}

export function WithdrawForm({ proven, needsCode, onAccepted }: WithdrawFormProps): ReactNode {
  const connected = useConnected()?.address;
  const portfolio = usePortfolio().data;
  const { mutate, reset, isPending, error } = useWithdraw();
  const isOffline = useIsOffline();
  const { register, setValue, control } = useForm({
    defaultValues: { chosen: '', typed: '', password: '', code: '' },
  });
  const { chosen, typed, password, code } = useWatch({ control, compute: (values) => values });
  const setTyped = (text: string): void => setValue('typed', text);

  const wallet = proven.find(({ address }) => address === (chosen || connected)) ?? proven[0];
  const walletAddress = wallet?.address ?? '';
  const cash = portfolio && fromDecimal(portfolio.cash);
  const { value, error: unreadable } = readAmount(typed);
  const intent = { walletAddress, amount: toDecimal(value ?? 0n) };
  const problem = value === undefined ? unreadable : amountProblem(value, cash);
  const isFilledIn = password !== '' && (!needsCode || !codeProblem(code));
  const isReady = value !== undefined && !problem && isFilledIn && !isPending && !isOffline;
  const isWrongPassword = hasCode(error, 'wrong_password');
  const isWrongCode = hasCode(error, 'wrong_code');

  function clearRefusal(): void {
    if (isWrongPassword || isWrongCode) reset();
  }

  function submit(): void {
    if (isReady) mutate({ ...intent, password, code }, { onSuccess: onAccepted });
  }

  return (
    <Form onSubmit={submit}>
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
            onClick={() => setTyped(writeAmount(cash ?? 0n))}
          >
            Max
          </Button>
        </Flex>
      </FormField>
      <FormField label="To proven wallet">
        <Select
          disabled={isPending}
          options={proven.map(({ address }) => ({
            value: address,
            label: shortAddress(address) + (address === connected ? ' (connected)' : ''),
          }))}
          value={walletAddress}
          onChange={(address) => setValue('chosen', address)}
        />
      </FormField>
      <HoldForecast payableAt={wallet?.payableAt} amount={value ?? 0n} />
      <FormField label="Password" error={isWrongPassword ? explainError(error) : undefined}>
        <Input
          type="password"
          autoComplete="current-password"
          {...register('password', { onChange: clearRefusal })}
        />
      </FormField>
      {needsCode && (
        <CodeField
          size="md"
          error={isWrongCode ? explainError(error) : undefined}
          {...register('code', { onChange: clearRefusal })}
        />
      )}
      {error && !isWrongPassword && !isWrongCode && (
        <Notice status="error" title="Unable to withdraw">
          {explainError(error)}
        </Notice>
      )}
      <NeedsConnection action="Withdrawing" />
      <Button
        type="submit"
        size="lg"
        disabled={!isReady}
        loading={isPending}
        loadingText="Withdrawing..."
      >
        Withdraw {value && !problem ? formatBalance(value) : ''}
      </Button>
    </Form>
  );
}
