// What the bet and deposit dialogs share: the stages, and the checks before a transfer.
import { useEffect, useRef, useState } from 'react';
import type { Micros } from '#shared/money';
import type { UserView } from '#shared/views';
import { readWalletUsdc, refreshWalletBalance, useWalletBalance } from '../../../chain/balance.ts';
import { useConnected } from '../../../chain/connection.ts';
import {
  isUnreachable,
  useDepositTarget,
  type LoadedTarget,
} from '../../../chain/depositAddress.ts';
import { pay, preloadTransfers, useUnsettledPayment } from '../../../chain/payments.ts';
import type { PendingBet } from '../../../chain/pendingPayments.ts';
import { timeLimit } from '../../../chain/rpc.ts';
import { closeDialog } from '../../../data/dialogs.ts';
import { duringPayment } from '../../../data/paymentInProgress.ts';
import { toast } from '../../../ui/toast.ts';
import { formatExactUsdc, formatUsdc } from '../usdc.ts';
import type { VerdictText } from '../Verdict.tsx';
import { announce, endingText } from './endings.ts';
import type { Stage } from './Progress.tsx';

const COMPLETE_MS = 1_000;

export function failure(title: string, description: string): VerdictText {
  return { tone: 'failure', title, description };
}

export function shortfallText(needed: Micros, available: Micros): VerdictText {
  return failure(
    'Insufficient USDC balance',
    `You need ${formatExactUsdc(needed)} but have ${formatUsdc(available)} in your wallet.`,
  );
}

export interface Transfers {
  stage: Stage;
  /** How the last attempt ended, while that is worth keeping in view. */
  verdict: VerdictText | null;
  deposit: LoadedTarget;
  /** Whether the wallet may be asked for this much now. An unknown balance is no obstacle. */
  canSend: (amount: Micros) => boolean;
  /** Runs one attempt, from `validating` until its verdict is announced. */
  attempt: (work: () => Promise<VerdictText | null>) => void;
  send: (user: UserView, amount: Micros, bet: PendingBet | null) => Promise<VerdictText | null>;
}

export function useTransfers(isOpen: boolean): Transfers {
  const [stage, setStage] = useState<Stage>('idle');
  const [verdict, setVerdict] = useState<VerdictText | null>(null);
  const isRunning = useRef(false);
  const from = useConnected();
  const { usdc, isLoading } = useWalletBalance();
  const deposit = useDepositTarget();
  const unsettled = useUnsettledPayment();

  useEffect(() => {
    if (from) preloadTransfers();
  }, [from]);

  useEffect(() => {
    if (stage !== 'complete' || !isOpen) return;
    const timer = setTimeout(closeDialog, COMPLETE_MS);
    return () => clearTimeout(timer);
  }, [stage, isOpen]);

  function attempt(work: () => Promise<VerdictText | null>): void {
    // Two taps can come before the button is drawn disabled.
    if (isRunning.current) return;
    isRunning.current = true;
    toast.dismiss();
    setVerdict(null);
    setStage('validating');
    void duringPayment(work).then((ended) => {
      isRunning.current = false;
      if (ended) announce(ended);
      setVerdict(ended);
      setStage(ended?.tone === 'success' ? 'complete' : 'idle');
    });
  }

  const send: Transfers['send'] = async (user, amount, bet) => {
    const held = from && (await readWalletUsdc(from.address, timeLimit().signal).catch(() => null));
    if (held !== null && held < amount) {
      refreshWalletBalance();
      return shortfallText(amount, held);
    }
    const { data, error } = deposit.target ? { data: deposit.target } : await deposit.reload();
    if (!data) {
      return error && !isUnreachable(error)
        ? failure('Transfer Failed', error.message)
        : failure('Configuration Error', 'Platform deposit address not loaded. Please try again.');
    }
    setStage('creating_tx');
    const onSent = (): void => setStage('verifying');
    return endingText(await pay({ user, from, recipient: data.address, amount, bet, onSent }), bet);
  };

  const canSend = (amount: Micros): boolean =>
    from !== null && !unsettled && !isLoading && (usdc === null || usdc >= amount);

  return { stage, verdict, deposit, canSend, attempt, send };
}
