import { Button, Stack } from '@chakra-ui/react';
import { useId, useState, type ReactNode } from 'react';
import type { OwnLimitsView, UserView } from '#shared/views';
import { useConnected } from '../../../chain/connection.ts';
import { pathInProgress } from '../../../chain/handOver.ts';
import { readAmount } from '../../../ui/forms/amount.ts';
import { Form } from '../../../ui/forms/Form.tsx';
import { formatShortDollars, shortAddress } from '../../../ui/text/format.ts';
import { UsdcBalance } from '../../wallet/index.ts';
import { RestrictionNotice, restrictionOn } from '../limits.tsx';
import { Progress, STEP_LABELS } from '../payments/Progress.tsx';
import { ResultNotice } from '../payments/ResultNotice.tsx';
import type { Payment } from '../payments/usePayment.ts';
import type { WalletTransfer } from '../payments/useWalletTransfer.ts';
import { WalletReadiness } from '../payments/WalletReadiness.tsx';
import { DepositAmount, type TypedDeposit } from './DepositAmount.tsx';
import { withDeposit } from './link.ts';

interface ByWalletProps extends TypedDeposit {
  user: UserView;
  wallet: WalletTransfer;
  payment: Payment;
  limits: OwnLimitsView;
  /** Of the order that the money is for. */
  orderPath: string | undefined;
}

/** The transfer that a bet makes too: to the shared address, with the account's memo. */
export function ByWallet(props: ByWalletProps): ReactNode {
  const { user, wallet, payment, limits, orderPath, ...field } = props;
  const connected = useConnected();
  const { step, result, run } = payment;
  const [page] = useState(pathInProgress);
  const formId = useId();

  const { value, error } = readAmount(field.typed);
  const amount = value ?? 0n;
  const isBusy = step !== null;
  const restriction = restrictionOn(amount, limits);
  const isReady = !isBusy && !restriction && amount > 0n && wallet.canSend(amount);
  const pay = isReady ? () => run(wallet.send(user, amount, null)) : undefined;

  function readiness(): ReactNode {
    if (isBusy) return <Progress step={step} wallet={connected?.wallet.kind} />;
    if (restriction) return <RestrictionNotice {...restriction} />;
    const path = withDeposit(orderPath ?? page, amount);
    return <WalletReadiness user={user} amount={amount} deposit={wallet.deposit} path={path} />;
  }

  return (
    <Stack gap="3">
      <Form id={formId} onSubmit={() => pay?.()}>
        <DepositAmount
          {...field}
          error={value === 0n ? 'Transfer amount must be positive' : error}
          helper={
            connected && (
              <>
                <UsdcBalance /> in {shortAddress(connected.address)}
              </>
            )
          }
          most={wallet.usdc ?? 0n}
          isBusy={isBusy}
        />
      </Form>
      <ResultNotice result={result} onRetry={pay} />
      {readiness()}
      {connected && (
        <Button
          type="submit"
          form={formId}
          size="lg"
          disabled={!isReady}
          loading={isBusy}
          loadingText={isBusy && STEP_LABELS[step]}
        >
          Deposit {amount ? formatShortDollars(amount) : ''}
        </Button>
      )}
    </Stack>
  );
}
