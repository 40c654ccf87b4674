// Follows a transfer to its end. A timeout proves nothing, so only an answer or expiry ends it.
import type { Input } from '#shared/client';
import { fromDecimal } from '#shared/money';
import { api, hasStatus } from '../data/api.ts';
import { sleep } from '../data/sleep.ts';
import { readWalletUsdc } from './balance.ts';
import { isOwnerSignedIn, type PendingBet, type PendingPayment } from './pendingPayments.ts';
import { FINALIZED, rpc, timeLimit } from './rpc.ts';

export interface Fill {
  amount: string;
  shares: string;
  price: string;
}

export type Ending =
  | { is: 'placed'; fill: Fill }
  /** The money is cash: a deposit, or a bet whose time ran out. */
  | { is: 'cash'; amount: string }
  /** The money is cash, and the reason says so. */
  | { is: 'refused'; reason: string }
  | { is: 'failed'; reason: string }
  /** The reason is the wallet's or the node's, where one was given. */
  | { is: 'unsent'; reason?: string }
  | { is: 'signedOut' };

type Sent = Input<'POST /api/deposits'>;

/** After this the trader may no longer want the bet, so the money stays as cash. */
const BET_WINDOW_MS = 2 * 60_000;
/** How long money that has left the wallet outweighs a node that has not seen the transfer. */
const DOUBT_MS = 10 * 60_000;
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
): Promise<Ending | null> {
  const body = { ...terms, ...transfer };
  const bet = await (team
    ? api.call('POST /api/sports/bets', { ...body, ...team, userWalletAddress }, timeLimit())
    : api.call('POST /api/bets/usdc', body, timeLimit()));
  if (bet.status === 'pending') return null;
  return {
    is: 'placed',
    fill: { amount: bet.amount, shares: bet.shares, price: bet.pricePerShare },
  };
}

/** A bet that a transfer paid for is an order with the signature as its id. */
async function earlierBet(id: string): Promise<Ending | null> {
  try {
    const order = await api.call('GET /api/orders/:id', { id }, timeLimit());
    const { filledAmount: amount, filledShares: shares, averagePrice: price } = order;
    return { is: 'placed', fill: { amount, shares, price } };
  } catch (error) {
    if (hasStatus(error, 404) && error.code) return null;
    throw error;
  }
}

/** Null while the server knows of no final transfer. */
async function claim(payment: PendingPayment): Promise<Ending | null> {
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

/** The height is read first, so that the transfer cannot land unseen between the questions. */
async function canNeverLand(payment: PendingPayment): Promise<boolean> {
  const finalized = await rpc('getEpochInfo', FINALIZED);
  if (finalized.blockHeight <= payment.lastValidBlockHeight) return false;
  if (payment.signature !== null) {
    const search = { searchTransactionHistory: true };
    const { context, value } = await rpc('getSignatureStatuses', [payment.signature], search);
    if (value[0] || context.slot < finalized.absoluteSlot) return false;
  }
  const usdc = await readWalletUsdc(payment.walletAddress, timeLimit().signal);
  return usdc >= fromDecimal(payment.walletUsdcBefore) || ageOf(payment) > DOUBT_MS;
}

async function look(payment: PendingPayment): Promise<Ending | null> {
  const ending = await claim(payment);
  if (ending || !(await canNeverLand(payment))) return ending;
  return (await claim(payment)) ?? { is: 'unsent' };
}

/** Every call in here may be repeated, so a lost connection only means another look. */
export async function settle(payment: PendingPayment): Promise<Ending> {
  for (let wait = FIRST_PAUSE_MS; ; wait = Math.min(wait * 1.5, LONGEST_PAUSE_MS)) {
    const ending = isOwnerSignedIn(payment) ? await look(payment).catch(() => null) : null;
    if (!isOwnerSignedIn(payment)) return { is: 'signedOut' };
    if (ending) return ending;
    await sleep(wait);
  }
}
