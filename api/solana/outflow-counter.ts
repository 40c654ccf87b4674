// A balance cannot show that nothing was paid: a deposit of the same size hides a payout. So the
// treasury approves itself as its token account's delegate. That grants nobody anything, but the
// Token program then takes each transfer out of the allowance, which only the treasury's key moves.
import { AccountLayout, createApproveInstruction } from '@solana/spl-token';
import { PublicKey } from '@solana/web3.js';
import bs58 from 'bs58';
import type { Micros } from '../shared/money.ts';
import type { Chain } from './chain.ts';
import { sign } from './sending.ts';
import { readTokenAccount } from './tokens.ts';

/** The treasury's token account at one finalized slot. */
export interface CounterReading {
  slot: number;
  amount: Micros;
  /** Null unless the treasury is its own delegate. */
  allowance: Micros | null;
  /** The account is open, not frozen, and has no delegate. */
  canStartCounter: boolean;
}

const LEAST_START = 2n ** 62n;
/** Over a billion dollars. Two readings that are further apart are of different approvals. */
const MAX_OUTFLOW = 2n ** 50n;

export async function readOutflowCounter(
  { rpc, depositAddress, depositTokenAccount }: Chain,
  minContextSlot: number,
): Promise<CounterReading> {
  const { slot, account } = await rpc.account(depositTokenAccount, { minContextSlot });
  const tokens = readTokenAccount(account);
  if (!account || tokens?.owner !== depositAddress) {
    return { slot, amount: 0n, allowance: null, canStartCounter: false };
  }
  const { delegateOption, delegate, delegatedAmount } = AccountLayout.decode(account.data);
  const isOwnDelegate = delegateOption === 1 && delegate.toBase58() === depositAddress;
  return {
    slot,
    amount: tokens.amount,
    allowance: isOwnDelegate ? delegatedAmount : null,
    canStartCounter: delegateOption === 0 && !tokens.frozen,
  };
}

/** All that left between two allowances. Null if the counter was stopped or started again. */
export function outflowBetween(earlier: Micros, later: Micros | null): Micros | null {
  if (later === null || later > earlier || earlier - later > MAX_OUTFLOW) return null;
  return earlier - later;
}

/** The start comes from the blockhash, so that a second approval never passes for the first. */
export async function startOutflowCounter(chain: Chain): Promise<void> {
  const { rpc, treasury, depositTokenAccount } = chain;
  const lifetime = await rpc.latestBlockhash();
  const scatter = Buffer.from(bs58.decode(lifetime.blockhash)).readBigUInt64LE() % LEAST_START;
  const approve = createApproveInstruction(
    new PublicKey(depositTokenAccount),
    treasury.publicKey,
    treasury.publicKey,
    LEAST_START + scatter,
  );
  await rpc.sendTransaction(sign(treasury, [approve], lifetime).base64);
}
