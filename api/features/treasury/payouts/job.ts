// Pays withdrawals. Only bytes that the ledger holds are ever sent, and it holds one live set for
// each withdrawal, so any process may die at any line and any number may run this at once.
import { backOff, type Job } from '../../../platform/async/jobs.ts';
import { at } from '../../../shared/invariant.ts';
import { MINUTE } from '../../../shared/time.ts';
import {
  estimateUnitPrice,
  fatesOf,
  hasUsdcAccount,
  raiseUnitPrice,
  RpcError,
  signPayout,
} from '../../../solana/index.ts';
import { FREEZE_ROW, freezeIn } from '../../controls/index.ts';
import {
  completeWithdrawal,
  PAYOUT_JOB,
  PAYOUT_MEMO,
  refundWithdrawal,
  storeAttempt,
  type Attempt,
  type WithdrawalRow,
} from '../../withdrawals/index.ts';
import { awaitingFormerAddresses } from '../addresses/former-keys.ts';
import { RECONCILE_JOB } from '../job-names.ts';
import type { TreasuryParts } from '../records.ts';
import { findUncovered } from './cover.ts';
import { doubtAbout, gatherEvidence } from './evidence.ts';

export const MAX_ATTEMPTS = 5;
const PAYOUTS_PER_RUN = 100;
const PAUSE_MS = 2_000;
/** While every pending withdrawal only waits, for evidence, for money or for a freeze to end. */
const WAITING_PAUSE_MS = 2 * MINUTE;

const FAILURE_REASONS = {
  failed: 'Solana rejected the transfer: a USDC account may be frozen or closed.',
  expired: 'The transfer did not reach Solana in time.',
};

/** A withdrawal that is known to be unpaid, and how its last attempt ended if it had one. */
interface Unpaid {
  row: WithdrawalRow;
  ending: keyof typeof FAILURE_REASONS | null;
}

interface Expired {
  row: WithdrawalRow;
  attempt: Attempt;
  bySlot: number;
}

async function send({ chain, log }: TreasuryParts, row: WithdrawalRow | undefined): Promise<void> {
  if (row?.status !== 'pending' || !row.attempt) return;
  try {
    await chain.rpc.sendTransaction(row.attempt.base64);
  } catch (error) {
    // Another node may have taken the same bytes, so a refusal decides nothing.
    if (!(error instanceof RpcError)) throw error;
    log.warn({ err: error, withdrawal: row._id }, 'The Solana node refused a payout');
  }
}

async function signAndSend(deps: TreasuryParts, unpaid: Unpaid, estimate: number): Promise<void> {
  const { row, ending } = unpaid;
  const { walletAddress, amount } = row;
  // One that failed got into a block, so its fee was enough.
  const least = ending === 'expired' ? raiseUnitPrice(row.attempt?.unitPrice) : 0;
  const unitPrice = Math.max(estimate, least);
  // Somebody may have opened it since, and then the trader keeps the fee.
  const opensAccount =
    Boolean(row.accountFee) && !(await hasUsdcAccount(deps.chain, walletAddress));
  const terms = { unitPrice, ...(opensAccount && { opensAccount }) };
  const payout = { walletAddress, amount, memo: PAYOUT_MEMO + row._id, ...terms };
  const attempt = { ...(await signPayout(deps.chain, payout)), ...terms };
  // If another process stored its bytes first, those are sent and these are forgotten.
  await send(deps, await deps.ledger.submit(storeAttempt(row, attempt)));
  deps.wake(PAYOUT_JOB);
}

/** Signs each anew, or refunds one that has had all its attempts. Answers with those that wait. */
export async function payOrRefund(
  deps: TreasuryParts,
  unpaid: Unpaid[],
  stopping?: AbortSignal,
): Promise<Unpaid[]> {
  const rows = unpaid.map(({ row }) => row);
  const waiting = new Set([
    ...(await findUncovered(deps, rows)),
    ...(await awaitingFormerAddresses(deps, rows)),
  ]);
  let estimate: number | undefined;
  for (const { row, ending } of unpaid) {
    if (stopping?.aborted || waiting.has(row)) continue;
    if (ending === null || row.attempts < MAX_ATTEMPTS) {
      estimate ??= await estimateUnitPrice(deps.chain);
      await signAndSend(deps, { row, ending }, estimate);
    } else {
      const reason = `${FAILURE_REASONS[ending]} The money is back in your cash.`;
      await deps.ledger.submit(refundWithdrawal(row, reason));
      deps.log.warn({ withdrawal: row._id, ending }, 'A payout failed and was refunded');
    }
  }
  return unpaid.filter(({ row }) => waiting.has(row));
}

async function provenUnpaid(deps: TreasuryParts, expired: Expired[]): Promise<Unpaid[]> {
  const [first] = expired;
  if (!first) return [];
  const attempts = expired.map(({ attempt }) => attempt);
  const evidence = await gatherEvidence(deps, attempts, first.bySlot);
  const proven = expired.filter(({ attempt }) => doubtAbout(attempt, evidence) === null);
  if (proven.length < expired.length) deps.wake(RECONCILE_JOB);
  return proven.map(({ row }) => ({ row, ending: 'expired' }));
}

/**
 * Takes the next step of each, and answers with how many can only wait. The rows must have been
 * read from a majority of the database.
 */
export async function advance(
  deps: TreasuryParts,
  pending: WithdrawalRow[],
  stopping?: AbortSignal,
): Promise<number> {
  if (pending.length === 0) return 0;
  const attempts = pending.flatMap(({ attempt }) => attempt ?? []);
  const fates = await fatesOf(deps.chain.rpc, attempts);
  const freeze = await deps.ledger.read({ needs: { rows: [FREEZE_ROW] }, look: freezeIn });
  // Attempts that cannot succeed would only burn fees, and end in a refund that blames Solana.
  const isHalted = Boolean(freeze) || !(await deps.records.treasuryCanPay());
  const unpaid: Unpaid[] = [];
  const expired: Expired[] = [];
  for (const row of pending) {
    if (stopping?.aborted) return 0;
    const { attempt } = row;
    const fate = attempt && at(fates, attempts.indexOf(attempt));
    // While halted nothing is sent or refunded, but what has landed is recorded.
    if (fate?.is === 'landed') await deps.ledger.submit(completeWithdrawal(row, fate.slot));
    else if (attempt && fate?.is === 'expired') expired.push({ row, attempt, bySlot: fate.bySlot });
    else if (isHalted) continue;
    else if (fate?.is === 'undecided') await send(deps, row);
    else unpaid.push({ row, ending: fate && 'failed' });
  }
  if (isHalted) return expired.length;

  const uncovered = await payOrRefund(deps, unpaid, stopping);
  const proven = await provenUnpaid(deps, expired);
  const waiting =
    proven.length > 0 ? await payOrRefund(deps, [...uncovered, ...proven], stopping) : uncovered;
  return waiting.length + expired.length - proven.length;
}

export function payoutJob(deps: TreasuryParts): Job {
  const { records, now } = deps;
  let waitingSince: number | null = null;
  let waiting = 0;
  return {
    name: PAYOUT_JOB,
    everyMs: PAUSE_MS,
    pauseMs: () => backOff(now() - (waitingSince ?? now()), PAUSE_MS, WAITING_PAUSE_MS),
    async run(stopping) {
      // Those in doubt stay the oldest, and must not take the places of the rest.
      const pending = await records.pendingWithdrawals(PAYOUTS_PER_RUN + waiting);
      waiting = await advance(deps, pending, stopping);
      waitingSince = waiting > 0 && waiting === pending.length ? (waitingSince ?? now()) : null;
    },
  };
}
