// A payment is written down before its signature is asked for, so that a reload can finish it.
import type { Input } from '#shared/client/http';
import type { Cluster } from '#shared/custody/clusters';
import { currentAccountId } from '../data/session/account.ts';
import { PAYMENTS_PREFIX } from '../data/session/rememberedUser.ts';
import { stored } from '../data/util/storage.ts';

export interface PendingBet {
  terms: Omit<Input<'POST /api/bets/usdc'>, 'txSignature' | 'cluster'>;
  /** As shown to the trader. */
  outcomeLabel: string;
  marketTitle: string;
  /** Set for a bet on a game. */
  team?: { gameId: string; selection: string };
}

export interface PendingPayment {
  id: string;
  accountId: string;
  cluster: Cluster;
  /** Ends with the id, and finds the transfer when its signature was never learnt. */
  memo: string;
  amount: string;
  /** Null for a deposit. */
  bet: PendingBet | null;
  walletAddress: string;
  lastValidBlockHeight: number;
  signature: string | null;
  startedAt: number;
}

type Name = Pick<PendingPayment, 'accountId' | 'id'>;

const prefixOf = (accountId: string): string => `${PAYMENTS_PREFIX}${accountId}:`;
/** An entry for each payment, so that two tabs never write over each other. */
const keyOf = ({ accountId, id }: Name): string => prefixOf(accountId) + id;

export function isOwnerSignedIn({ accountId }: Name): boolean {
  return currentAccountId() === accountId;
}

export function savePayment(payment: PendingPayment): void {
  const key = keyOf(payment);
  if (isOwnerSignedIn(payment) || stored.get(key)) stored.set(key, JSON.stringify(payment));
}

export function forgetPayment(name: Name): void {
  stored.remove(keyOf(name));
}

/** An entry that cannot be read is dropped: the server credits its transfer regardless. */
export function readPayment(name: Name): PendingPayment | null {
  try {
    const payment = JSON.parse(stored.get(keyOf(name)) ?? '') as Partial<PendingPayment>;
    if (payment.id === name.id) return payment as PendingPayment;
  } catch {
    // Missing or damaged.
  }
  forgetPayment(name);
  return null;
}

export function pendingPaymentIds(accountId: string): string[] {
  const prefix = prefixOf(accountId);
  return stored.keysUnder(prefix).map((key) => key.slice(prefix.length));
}

/** A visitor may be their owner, whose session has ended, so only another account wipes them. */
export function wipePaymentsExcept(accountId: string): void {
  for (const key of stored.keysUnder(PAYMENTS_PREFIX)) {
    if (!key.startsWith(prefixOf(accountId))) stored.remove(key);
  }
}
