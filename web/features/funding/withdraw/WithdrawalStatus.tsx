import { Button, Stack } from '@chakra-ui/react';
import { useEffect, type ReactNode } from 'react';
import { fromDecimal } from '#shared/money';
import type { WithdrawalView } from '#shared/views';
import { refreshWalletBalance } from '../../../chain/balance.ts';
import { refreshAccount } from '../../../data/cache/refresh.ts';
import { closeDialog } from '../../../data/dialogs.ts';
import { useWithdrawalStatus } from '../../../data/queries/withdrawals.ts';
import { shortAddress } from '../../../ui/text/format.ts';
import { ExplorerLink, formatExactUsdc } from '../../wallet/index.ts';
import type { PaymentResult } from '../payments/results.ts';
import { ResultView } from '../payments/ResultView.tsx';
import { CancelWithdrawal, waitsFor } from './HeldWithdrawals.tsx';

function statusText({ status, failureReason, hold, ...withdrawal }: WithdrawalView): PaymentResult {
  const amount = formatExactUsdc(fromDecimal(withdrawal.amount));
  const wallet = shortAddress(withdrawal.walletAddress);
  if (hold) {
    const description = `${amount} is set aside for ${wallet}. It waits ${waitsFor(hold)}.`;
    return { tone: 'held', title: 'Withdrawal on hold', description };
  }
  if (withdrawal.delayReason) {
    const description = `${withdrawal.delayReason} Your ${amount} stays set aside for ${wallet}.`;
    return { tone: 'held', title: 'Withdrawal delayed', description };
  }
  switch (status) {
    case 'pending':
      return {
        tone: 'waiting',
        title: 'Withdrawal pending',
        description: `${amount} is on its way to ${wallet}. You can close this and follow it under Transactions.`,
      };
    case 'completed':
      return {
        tone: 'success',
        title: 'Withdrawal completed',
        description: `${amount} has reached ${wallet}.`,
      };
    case 'failed':
      return {
        tone: 'failure',
        title: 'Withdrawal failed',
        description: failureReason ?? `The ${amount} is back in your cash.`,
      };
  }
}

export function WithdrawalStatus({ accepted }: { accepted: WithdrawalView }): ReactNode {
  const withdrawal = useWithdrawalStatus(accepted);
  const isFinal = withdrawal.status !== 'pending';
  const isSettled = isFinal || withdrawal.hold !== null;

  useEffect(() => {
    if (!isFinal) return;
    refreshWalletBalance();
    refreshAccount();
  }, [isFinal]);

  return (
    <Stack gap="2">
      <ResultView {...statusText(withdrawal)} />
      {withdrawal.txSignature && <ExplorerLink kind="tx" id={withdrawal.txSignature} />}
      <Button size="lg" variant={isSettled ? 'solid' : 'outline'} onClick={closeDialog}>
        {isSettled ? 'Done' : 'Keep browsing'}
      </Button>
      {withdrawal.hold && (
        <CancelWithdrawal id={withdrawal.id} size="lg">
          Cancel withdrawal
        </CancelWithdrawal>
      )}
    </Stack>
  );
}
