import { refuse, type Refusal } from '../shared/errors.ts';
import type { Micros } from '../shared/money.ts';
import type { ChainTransaction } from './transaction.ts';

/** USDC that reached the deposit address. */
export interface Transfer {
  signature: string;
  slot: number;
  amount: Micros;
  /** The wallet whose USDC it was. Null if it came from several, or from none that is named. */
  sender: string | null;
  memos: string[];
}

interface Recipient {
  usdcMint: string;
  depositTokenAccount: string;
}

/**
 * Believes the change in balances and nothing else. Wallets add and reorder instructions, programs
 * transfer from inside their own, and whoever pays the fee need not own the tokens.
 */
export function readTransfer(
  { signature, slot, failed, tokenChanges, memos }: ChainTransaction,
  { usdcMint, depositTokenAccount }: Recipient,
): Transfer | Refusal {
  if (failed) return refuse('transfer_failed', 'This transaction failed, so it moved no USDC');

  const usdc = tokenChanges.filter(({ mint, change }) => mint === usdcMint && change !== 0n);
  if (usdc.length === 0) {
    const moved = tokenChanges.some(({ change }) => change !== 0n) ? 'another token' : 'no token';
    return refuse('wrong_token', `This transaction moved ${moved}: only USDC is accepted`);
  }

  const amount = usdc.find(({ tokenAccount }) => tokenAccount === depositTokenAccount)?.change;
  if (amount === undefined || amount < 0n) {
    const message =
      "This transaction sent USDC to another recipient, not to this site's deposit address";
    return refuse('wrong_recipient', message);
  }

  const payers = usdc.filter(({ change }) => change < 0n).map(({ owner }) => owner);
  const [sender = null, ...others] = new Set(payers);
  return { signature, slot, amount, sender: others.length === 0 ? sender : null, memos };
}

/** USDC that left the deposit address. */
export interface Outflow extends Omit<Transfer, 'sender'> {
  /** The wallet that got it. Null if several did, or none. */
  recipient: string | null;
}

export function readOutflow(
  { signature, slot, failed, tokenChanges, memos }: ChainTransaction,
  { usdcMint, depositTokenAccount }: Recipient,
): Outflow | null {
  const usdc = failed ? [] : tokenChanges.filter(({ mint }) => mint === usdcMint);
  const change = usdc.find(({ tokenAccount }) => tokenAccount === depositTokenAccount)?.change;
  if (change === undefined || change >= 0n) return null;
  const payees = usdc.filter((each) => each.change > 0n).map(({ owner }) => owner);
  const [recipient = null, ...others] = new Set(payees);
  const only = others.length === 0 ? recipient : null;
  return { signature, slot, amount: -change, recipient: only, memos };
}
