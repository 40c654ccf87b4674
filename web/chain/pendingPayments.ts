// A payment is written down before its signature is asked for, so that a reload can finish it.
import type { Input } from '#shared/client/http';
import type { Cluster } from '#shared/custody/clusters';
import { currentAccountId } from '../data/session/account.ts';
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

const ALL = 'hunch:payment:';
const prefixOf = (accountId: string): string => `${ALL}${accountId}:`;
/** An entry for each payment, so that two tabs never write over each other. */
const keyOf = ({ accountId, id }: Name): string => prefixOf(accountId) + id;

export function isOwnerSignedIn({ accountId }: Name): boolean {
  return currentAccountId() === accountId;
}

export function savePayment(payment: PendingPayment): void {
  if (isOwnerSignedIn(payment)) stored.set(keyOf(payment), JSON.stringify(payment));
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

/** Null wipes everyone's. */
export function wipePaymentsExcept(accountId: string | null): void {
  for (const key of stored.keysUnder(ALL)) {
    if (accountId === null || !key.startsWith(prefixOf(accountId))) stored.remove(key);
  }
}
