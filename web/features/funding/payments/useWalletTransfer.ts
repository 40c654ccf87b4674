import { useEffect } from 'react';
import type { Micros } from '#shared/money';
import type { UserView } from '#shared/views';
import { readWalletUsdc, refreshWalletBalance, useWalletBalance } from '../../../chain/balance.ts';
import { useConnected } from '../../../chain/connection.ts';
import {
  isUnreachable,
  useDepositTarget,
  type LoadedTarget,
} from '../../../chain/depositAddress.ts';
import { pay, preloadTransfers, usePendingPayment } from '../../../chain/payments.ts';
import type { PendingBet } from '../../../chain/pendingPayments.ts';
import { timeLimit } from '../../../chain/rpc.ts';
import { describeTransfer, failure, insufficientBalance } from './results.ts';
import type { PaymentTask } from './usePayment.ts';

export interface WalletTransfer {
  deposit: LoadedTarget;
  /** The wallet's balance, if it is known. */
  usdc: Micros | null;
  /** Whether the wallet may be asked for this much now. An unknown balance allows it. */
  canSend: (amount: Micros) => boolean;
  send: (user: UserView, amount: Micros, bet: PendingBet | null) => PaymentTask;
}

/** The connected wallet as a way to pay for a deposit or a bet. */
export function useWalletTransfer(): WalletTransfer {
  const from = useConnected();
  const { usdc, isLoading } = useWalletBalance();
  const deposit = useDepositTarget();
  const pending = usePendingPayment();

  useEffect(() => {
    if (from) preloadTransfers();
  }, [from]);

  const send: WalletTransfer['send'] = (user, amount, bet) => async (onStep) => {
    const held = from && (await readWalletUsdc(from.address, timeLimit().signal).catch(() => null));
    if (held !== null && held < amount) {
      refreshWalletBalance();
      return insufficientBalance(amount, held);
    }
    const { data, error } = deposit.target ? { data: deposit.target } : await deposit.reload();
    if (!data) {
      return error && !isUnreachable(error)
        ? failure('Transfer Failed', error.message)
        : failure('Configuration Error', 'Platform deposit address not loaded. Please try again.');
    }
    onStep('creating_tx');
    const onSent = (): void => onStep('verifying');
    const ended = await pay({ user, from, recipient: data.address, amount, bet, onSent });
    return describeTransfer(ended, bet);
  };

  const isReady = from !== null && !pending && !isLoading && !deposit.isPaused;
  const canSend = (amount: Micros): boolean => isReady && (usdc === null || usdc >= amount);

  return { deposit, usdc, canSend, send };
}
