// Pays withdrawals. Only bytes that the ledger holds are ever sent, and it holds one live set for
// each withdrawal, so any process may die at any line and any number may run this at once.
import type { Job } from '../../platform/jobs.ts';
import { at } from '../../shared/invariant.ts';
import { fatesOf, RpcError, signPayout, type Fate } from '../../solana/index.ts';
import { FREEZE_ROW, freezeIn } from '../oversight/index.ts';
import type { FundingParts } from './records.ts';
import type { WithdrawalRow } from './tables.ts';
import {
  completeWithdrawal,
  PAYOUT_MEMO,
  refundWithdrawal,
  storeAttempt,
} from './withdrawal-commands.ts';

export const PAYOUT_JOB = 'pay-withdrawals';
export const MAX_ATTEMPTS = 5;
const PAYOUTS_PER_RUN = 100;

const FAILURE_REASONS = {
  failed: 'Solana rejected the transfer: a USDC account may be frozen or closed.',
  expired: 'The transfer did not reach Solana in time.',
};

async function send({ chain, log }: FundingParts, row: WithdrawalRow | undefined): Promise<void> {
  if (row?.status !== 'pending' || !row.attempt) return;
  try {
    await chain.rpc.sendTransaction(row.attempt.base64);
  } catch (error) {
    // Another node may have taken the same bytes, so a refusal decides nothing.
    if (!(error instanceof RpcError)) throw error;
    log.warn({ err: error, withdrawal: row._id }, 'The Solana node refused a payout');
  }
}

async function signAndSend(deps: FundingParts, row: WithdrawalRow): Promise<void> {
  const { walletAddress, amount } = row;
  const payout = { walletAddress, amount, memo: PAYOUT_MEMO + row._id };
  const signed = await signPayout(deps.chain, payout);
  // If another process stored its bytes first, those are sent and these are forgotten.
  await send(deps, await deps.ledger.submit(storeAttempt(row, signed)));
  deps.wake(PAYOUT_JOB);
}

async function follow(deps: FundingParts, row: WithdrawalRow, fate: Fate): Promise<void> {
  if (fate.is === 'landed') {
    await deps.ledger.submit(completeWithdrawal(row, fate.slot));
  } else if (fate.is === 'undecided') {
    await send(deps, row);
  } else if (row.attempts < MAX_ATTEMPTS) {
    await signAndSend(deps, row);
  } else {
    const reason = `${FAILURE_REASONS[fate.is]} The money is back in your cash.`;
    await deps.ledger.submit(refundWithdrawal(row, reason));
    deps.log.warn({ withdrawal: row._id, fate: fate.is }, 'A payout failed and was refunded');
  }
}

/** Takes the next step of each. The rows must have been read from a majority of the database. */
export async function advance(
  deps: FundingParts,
  pending: WithdrawalRow[],
  stopping?: AbortSignal,
): Promise<void> {
  if (pending.length === 0) return;
  const attempts = pending.flatMap(({ attempt }) => attempt ?? []);
  const fates = await fatesOf(deps.chain.rpc, attempts);
  const freeze = await deps.ledger.read({ needs: { rows: [FREEZE_ROW] }, look: freezeIn });
  for (const row of pending) {
    if (stopping?.aborted) return;
    const fate = row.attempt && at(fates, attempts.indexOf(row.attempt));
    // Under a freeze nothing is sent or refunded, but what has landed is recorded.
    if (freeze && fate?.is !== 'landed') continue;
    if (fate) await follow(deps, row, fate);
    else await signAndSend(deps, row);
  }
}

async function payWithdrawals(deps: FundingParts, stopping: AbortSignal): Promise<void> {
  const pending = await deps.records.pendingWithdrawals(PAYOUTS_PER_RUN);
  await advance(deps, pending, stopping);
}

export function payoutJob(deps: FundingParts): Job {
  return { name: PAYOUT_JOB, everyMs: 2_000, run: (stopping) => payWithdrawals(deps, stopping) };
}
