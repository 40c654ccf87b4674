import { Button, Stack } from '@chakra-ui/react';
import { useEffect, type ReactNode } from 'react';
import { fromDecimal } from '#shared/money';
import type { WithdrawalView } from '#shared/views';
import { refreshWalletBalance } from '../../../chain/balance.ts';
import { closeDialog } from '../../../data/dialogs.ts';
import { refreshAccount } from '../../../data/refresh.ts';
import { useWithdrawalStatus } from '../../../data/withdrawals.ts';
import { shortAddress } from '../../../ui/format.ts';
import { ExplorerLink } from '../ExplorerLink.tsx';
import { formatExactUsdc } from '../usdc.ts';
import { Verdict, type VerdictText } from '../Verdict.tsx';

function statusText({ status, failureReason, ...withdrawal }: WithdrawalView): VerdictText {
  const amount = formatExactUsdc(fromDecimal(withdrawal.amount));
  const wallet = shortAddress(withdrawal.walletAddress);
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
    case 'failed': {
      const cause = failureReason?.replace(/\.?$/, '. ') ?? '';
      const description = `${cause}The ${amount} is back in your cash.`;
      return { tone: 'failure', title: 'Withdrawal failed', description };
    }
  }
}

export function WithdrawalStatus({ accepted }: { accepted: WithdrawalView }): ReactNode {
  const withdrawal = useWithdrawalStatus(accepted);
  const isFinal = withdrawal.status !== 'pending';

  useEffect(() => {
    if (!isFinal) return;
    refreshWalletBalance();
    refreshAccount();
  }, [isFinal]);

  return (
    <Stack gap="2">
      <Verdict {...statusText(withdrawal)} />
      {withdrawal.txSignature && <ExplorerLink kind="tx" id={withdrawal.txSignature} />}
      <Button size="lg" variant={isFinal ? 'solid' : 'outline'} onClick={closeDialog}>
        {isFinal ? 'Done' : 'Keep browsing'}
      </Button>
    </Stack>
  );
}
