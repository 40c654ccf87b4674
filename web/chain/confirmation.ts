// Follows a transfer to its end. A timeout proves nothing, and neither does a node's silence.
import type { Input } from '#shared/client/http';
import type { OrderView } from '#shared/views';
import { fromDecimal } from '#shared/money';
import { api, hasStatus } from '../data/api/client.ts';
import { sleep } from '../data/util/sleep.ts';
import { isOwnerSignedIn, type PendingBet, type PendingPayment } from './pendingPayments.ts';
import { FINALIZED, rpc, timeLimit } from './rpc.ts';

export interface Fill extends Pick<OrderView, 'redeemed' | 'cancelledOrders'> {
  amount: string;
  shares: string;
  price: string;
}

export type TransferResult =
  | { is: 'placed'; fill: Fill }
  /** The money is cash: a deposit, or a bet whose time ran out. */
  | { is: 'cash'; amount: string }
  /** The money is cash, and the reason says so. */
  | { is: 'refused'; reason: string }
  | { is: 'failed'; reason: string }
  | { is: 'unsent'; reason: string }
  /** Its blockhash ran out before it landed, so it is safe to try again. */
  | { is: 'expired' }
  /** Hunch has not found it, and cannot rule out that it landed. */
  | { is: 'unknown' }
  | { is: 'signedOut' };

type Sent = Input<'POST /api/deposits'>;

/** After this the trader may no longer want the bet, so the money stays as cash. */
const BET_WINDOW_MS = 2 * 60_000;
/** How long an expired transfer that cannot be ruled out holds up the next one. */
const UNCONFIRMED_AFTER_MS = 10 * 60_000;
const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 2_000;

const ageOf = ({ startedAt }: PendingPayment): number => Math.abs(Date.now() - startedAt);

async function findByMemo(memo: string): Promise<string | null> {
  const [deposit] = await api.call('GET /api/portfolio/transactions', { memo }, timeLimit());
  return deposit?.txSignature ?? null;
}

async function placeBet(
  { terms, team }: PendingBet,
  transfer: Sent,
  userWalletAddress: string,
): Promise<TransferResult | null> {
  const body = { ...terms, ...transfer };
  const bet = await (team
    ? api.call('POST /api/sports/bets', { ...body, ...team, userWalletAddress }, timeLimit())
    : api.call('POST /api/bets/usdc', body, timeLimit()));
  if (bet.status === 'pending') return null;
  return {
    is: 'placed',
    fill: { ...bet, price: bet.pricePerShare },
  };
}

/** A bet that a transfer paid for is an order with the signature as its id. */
async function earlierBet(id: string): Promise<TransferResult | null> {
  try {
    const order = await api.call('GET /api/orders/:id', { id }, timeLimit());
    const { filledAmount: amount, filledShares: shares, averagePrice: price } = order;
    return { is: 'placed', fill: { ...order, amount, shares, price } };
  } catch (error) {
    if (hasStatus(error, 404) && error.code) return null;
    throw error;
  }
}

/** Null while the server knows of no final transfer. */
async function claim(payment: PendingPayment): Promise<TransferResult | null> {
  const { bet } = payment;
  const txSignature = payment.signature ?? (await findByMemo(payment.memo));
  if (txSignature === null) return null;
  const transfer = { txSignature, cluster: payment.cluster };
  try {
    if (bet && ageOf(payment) <= BET_WINDOW_MS) {
      return await placeBet(bet, transfer, payment.walletAddress);
    }
    const deposit = await api.call('POST /api/deposits', transfer, timeLimit());
    if ('status' in deposit) return null;
    return (bet && (await earlierBet(txSignature))) ?? { is: 'cash', amount: deposit.amount };
  } catch (error) {
    if (!hasStatus(error, 400, 403, 404, 409) || !error.code) throw error;
    const isCredited = error.status !== 400 && error.code !== 'not_your_transfer';
    return { is: isCredited ? 'refused' : 'failed', reason: error.explanation };
  }
}

/** A finalized slot after which the transfer cannot land. Null while it still can. */
export async function expiredAtSlot(payment: PendingPayment): Promise<number | null> {
  const { blockHeight, absoluteSlot } = await rpc('getEpochInfo', FINALIZED);
  return blockHeight > payment.lastValidBlockHeight ? absoluteSlot : null;
}

/**
 * A null status may be a hole in the node's history, so the treasury's balance must agree: a
 * transfer that landed and was not credited is still there, as a surplus over what Hunch owes.
 */
async function isAbsentAt(slot: number, { signature, amount }: PendingPayment): Promise<boolean> {
  if (signature !== null) {
    const search = { searchTransactionHistory: true };
    const { context, value } = await rpc('getSignatureStatuses', [signature], search);
    if (value[0] || context.slot < slot) return false;
  }
  const reserves = await api.call('GET /api/reserves', {}, timeLimit());
  const surplus = fromDecimal(reserves.onChain) - fromDecimal(reserves.owed);
  return reserves.slot >= slot && surplus < fromDecimal(amount);
}

async function poll(payment: PendingPayment): Promise<TransferResult | null> {
  const result = await claim(payment);
  const slot = result ? null : await expiredAtSlot(payment);
  if (slot === null) return result;
  const isAbsent = await isAbsentAt(slot, payment).catch(() => false);
  if (!isAbsent && ageOf(payment) <= UNCONFIRMED_AFTER_MS) return null;
  // It is no surplus either if it was credited a moment ago.
  return (await claim(payment)) ?? { is: isAbsent ? 'expired' : 'unknown' };
}

/** Every call in here may be repeated, so a lost connection only means another look. */
export async function confirmPayment(payment: PendingPayment): Promise<TransferResult> {
  for (let wait = FIRST_PAUSE_MS; ; wait = Math.min(wait * 1.5, LONGEST_PAUSE_MS)) {
    const result = isOwnerSignedIn(payment) ? await poll(payment).catch(() => null) : null;
    if (!isOwnerSignedIn(payment)) return { is: 'signedOut' };
    if (result) return result;
    await sleep(wait);
  }
}
