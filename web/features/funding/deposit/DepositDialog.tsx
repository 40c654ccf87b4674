import { Button, Stack } from '@chakra-ui/react';
import { useId, useState, type ReactNode } from 'react';
import type { UserView } from '#shared/views';
import { useConnected } from '../../../chain/connection.ts';
import { useIsOffline } from '../../../data/api/connection.ts';
import { useData } from '../../../data/cache/useData.ts';
import { closeDialog } from '../../../data/dialogs.ts';
import { ownLimitsQuery } from '../../../data/queries/ownLimits.ts';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { readPositive } from '../../../ui/forms/amount.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { Form } from '../../../ui/forms/Form.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { formatShortDollars, shortAddress } from '../../../ui/text/format.ts';
import { UsdcBalance } from '../../wallet/index.ts';
import { RestrictionNotice, restrictionOn } from '../limits.tsx';
import { DepositsPaused } from '../payments/DepositsPaused.tsx';
import { Progress, STEP_LABELS } from '../payments/Progress.tsx';
import { QuickAmounts } from '../payments/QuickAmounts.tsx';
import { ResultNotice } from '../payments/ResultNotice.tsx';
import { SuccessView } from '../payments/ResultView.tsx';
import { usePayment } from '../payments/usePayment.ts';
import { useWalletTransfer } from '../payments/useWalletTransfer.ts';
import { WalletReadiness } from '../payments/WalletReadiness.tsx';
import { OtherWaysIn } from './OtherWaysIn.tsx';

const USUAL_AMOUNT = '100';

export function DepositDialog({ open, user }: { open: boolean; user: UserView }): ReactNode {
  const connected = useConnected();
  const { usdc, deposit, canSend, send } = useWalletTransfer();
  const { step, result, run } = usePayment();
  const [typed, setTyped] = useState(USUAL_AMOUNT);
  const formId = useId();
  const isOffline = useIsOffline();

  const { value: amount, error } = readPositive(typed);
  const isBusy = step !== null;
  const restriction = restrictionOn(amount ?? 0n, useData(ownLimitsQuery).data);
  const isFree = !isBusy && !isOffline && !restriction;
  const isReady = isFree && amount !== undefined && canSend(amount);

  const pay = isReady ? () => run(send(user, amount, null)) : undefined;

  const sheet = {
    open,
    onClose: closeDialog,
    title: 'Deposit',
    description: 'With cash, every bet takes one tap.',
  };
  if (result?.tone === 'success') {
    return (
      <Sheet {...sheet}>
        <SuccessView result={result} isOpen={open} />
      </Sheet>
    );
  }
  if (deposit.isPaused && !isBusy) {
    return (
      <Sheet {...sheet}>
        <DepositsPaused onRetry={deposit.reload} />
      </Sheet>
    );
  }
  return (
    <Sheet {...sheet} dismissible={step !== 'validating'}>
      <Stack gap="3">
        <Form id={formId} gap="2" onSubmit={() => pay?.()}>
          <FormField
            label="Amount"
            error={amount === 0n ? 'Transfer amount must be positive' : error}
            helper={
              connected && (
                <>
                  <UsdcBalance /> in {shortAddress(connected.address)}
                </>
              )
            }
          >
            <AmountInput value={typed} readOnly={isBusy} onChange={setTyped} />
          </FormField>
          <QuickAmounts value={amount} most={usdc ?? 0n} disabled={isBusy} onPick={setTyped} />
        </Form>
        {isBusy && <Progress step={step} wallet={connected?.wallet.kind} />}
        <ResultNotice result={result} onRetry={pay} />
        {!isBusy && <NeedsConnection action="Depositing" />}
        {!isBusy && restriction && <RestrictionNotice {...restriction} />}
        {!isBusy && !isOffline && !restriction && (
          <WalletReadiness user={user} amount={amount ?? 0n} deposit={deposit} />
        )}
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
        {!isBusy && !isOffline && <OtherWaysIn deposit={deposit} />}
      </Stack>
    </Sheet>
  );
}
