// A USDC transfer to Hunch, from the checks before it to its result, and again after a reload.
import type { VersionedTransaction } from '@solana/web3.js';
import bs58 from 'bs58';
import { useSyncExternalStore } from 'react';
import { blockedMessage } from '#shared/accounts/countries';
import { depositMemo, type Cluster } from '#shared/custody/clusters';
import { invariant } from '#shared/invariant';
import { fromDecimal, toDecimal, type Micros } from '#shared/money';
import type { UserView } from '#shared/views';
import { duringPayment } from '../data/api/paymentInProgress.ts';
import { newRequestId } from '../data/api/requestId.ts';
import { refreshAccount, refreshAfterTrade } from '../data/cache/refresh.ts';
import { siteQuery } from '../data/queries/site.ts';
import { createSignal } from '../data/util/signal.ts';
import { refreshWalletBalance } from './balance.ts';
import { confirmPayment, expiredAtSlot, type TransferResult } from './confirmation.ts';
import { confirmAccount, type Connected } from './connection.ts';
import { fetchDepositTarget, type DepositTarget } from './depositAddress.ts';
import {
  forgetPayment,
  readPayment,
  savePayment,
  type PendingBet,
  type PendingPayment,
} from './pendingPayments.ts';
import { rpc } from './rpc.ts';
import { explainTransferError, isUserRejection, surelySentNothing } from './transferErrors.ts';
import { NOT_CONNECTED, WalletError, type Wallet } from './wallet.ts';

export interface PaymentRequest {
  user: UserView;
  from: Connected | null;
  /** The deposit address that the dialog loaded. */
  recipient: string;
  amount: Micros;
  bet: PendingBet | null;
  /** Called once the transfer is out of the wallet's hands. */
  onSent: () => void;
}

const WRONG_RECIPIENT =
  'SECURITY ERROR: The recipient is not the platform deposit address. Transfer blocked for your protection.';

const changed = createSignal();
let pending: PendingPayment[] = [];

/** A payment that this tab is still following. While there is one, it asks for no other. */
export function usePendingPayment(): PendingPayment | undefined {
  return useSyncExternalStore(changed.subscribe, () => pending[0]);
}

export function preloadTransfers(): void {
  import('./transaction.ts').catch(() => undefined);
}

/**
 * One tab follows a payment, and another takes over if that one dies. Plain http has no locks:
 * there two tabs may both follow it, which is safe, as a transfer pays for one bet only.
 */
function withPaymentLock<T>(id: string, work: () => Promise<T>): Promise<T> {
  return 'locks' in navigator ? navigator.locks.request(`hunch:payment:${id}`, work) : work();
}

async function track(
  payment: PendingPayment,
  work: () => Promise<TransferResult>,
): Promise<TransferResult> {
  pending = [...pending, payment];
  changed.emit();
  let result: TransferResult | undefined;
  try {
    return (result = await duringPayment(work));
  } finally {
    // Its end is told when its owner is back.
    if (result?.is !== 'signedOut') forgetPayment(payment);
    pending = pending.filter((other) => other !== payment);
    changed.emit();
    refreshWalletBalance();
    if (payment.bet) refreshAfterTrade(payment.bet.terms.marketId);
    else refreshAccount();
  }
}

async function checkedTransfer(request: PaymentRequest): Promise<[Connected, DepositTarget]> {
  if (!request.from) throw new WalletError(NOT_CONNECTED);
  if (request.amount <= 0n) throw new WalletError('Transfer amount must be positive');
  // The server could refuse the bet only after the money had arrived.
  const country = siteQuery.getData()?.blockedCountry;
  if (country) throw new WalletError(blockedMessage(country));
  const target = await fetchDepositTarget();
  if (target.address !== request.recipient) throw new WalletError(WRONG_RECIPIENT);
  await confirmAccount(request.from);
  return [request.from, target];
}

type Send = () => Promise<unknown>;

/** Phantom cannot reach the local chain, so there it only signs and the relay sends. */
async function sender(
  wallet: Wallet,
  cluster: Cluster,
  transaction: VersionedTransaction,
  onSignature: (signature: string) => void,
): Promise<Send> {
  const { signAndSend } = wallet;
  if (signAndSend && cluster !== 'localnet')
    return () => signAndSend(transaction).then(onSignature);

  const signed = await wallet.sign(transaction);
  invariant(signed.signatures[0], 'a signed transaction has a signature');
  onSignature(bs58.encode(signed.signatures[0]));
  const bytes = btoa(String.fromCharCode(...signed.serialize()));
  return () =>
    rpc('sendTransaction', bytes, { encoding: 'base64', preflightCommitment: 'finalized' });
}

/** A wallet has no code for an expired blockhash, so the chain is asked whether that was it. */
async function explainFailedSend(error: unknown, payment: PendingPayment): Promise<TransferResult> {
  const isLate = !isUserRejection(error) && (await expiredAtSlot(payment).catch(() => null));
  if (isLate) return { is: 'expired' };
  return { is: 'unsent', reason: explainTransferError(error, fromDecimal(payment.amount)) };
}

async function transfer(id: string, request: PaymentRequest): Promise<TransferResult> {
  const { user, amount, bet } = request;
  const [[{ wallet, address }, to], { buildTransfer }] = await Promise.all([
    checkedTransfer(request),
    import('./transaction.ts'),
  ]);
  const memo = depositMemo(user.depositReference, id);
  const unsigned = await buildTransfer({ from: address, to, amount, memo });
  const payment: PendingPayment = {
    id,
    accountId: user.id,
    cluster: to.cluster,
    memo,
    amount: toDecimal(amount),
    bet,
    walletAddress: address,
    lastValidBlockHeight: unsigned.lastValidBlockHeight,
    signature: null,
    startedAt: Date.now(),
  };

  return track(payment, async () => {
    savePayment(payment);
    const send = await sender(wallet, to.cluster, unsigned.transaction, (signature) => {
      payment.signature = signature;
      savePayment(payment);
    });
    let ifUnsent: TransferResult | undefined;
    try {
      await send();
    } catch (error) {
      ifUnsent = await explainFailedSend(error, payment);
      if (surelySentNothing(error)) return ifUnsent;
    }
    request.onSent();
    const result = await confirmPayment(payment);
    return result.is === 'expired' ? (ifUnsent ?? result) : result;
  });
}

/** Never rejects: whatever goes wrong before money can have moved ends as `unsent`. */
export function pay(request: PaymentRequest): Promise<TransferResult> {
  const id = newRequestId();
  return duringPayment(() => withPaymentLock(id, () => transfer(id, request))).catch(
    (error: unknown) => ({ is: 'unsent', reason: explainTransferError(error, request.amount) }),
  );
}

/** Finishes a payment that an earlier page left. Null if another tab has seen to it. */
export function resumePayment(
  accountId: string,
  id: string,
  onResumed: (payment: PendingPayment) => void,
): Promise<{ payment: PendingPayment; result: TransferResult } | null> {
  return withPaymentLock(id, async () => {
    const payment = readPayment({ accountId, id });
    if (!payment || pending.some((other) => other.id === id)) return null;
    onResumed(payment);
    return { payment, result: await track(payment, () => confirmPayment(payment)) };
  });
}
