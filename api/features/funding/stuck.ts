// What an operator can see of unpaid withdrawals, and the one thing that they can do about them.
import type { Time } from '../../engine/index.ts';
import type { Page } from '../../http/route.ts';
import type { PageRequest } from '../../platform/paging.ts';
import { MINUTE } from '../../shared/durations.ts';
import { HunchError } from '../../shared/errors.ts';
import type { TransferStatus } from '../../shared/trading.ts';
import type { PendingWithdrawalView } from '../../shared/views.ts';
import { fatesOf, payoutProblem, readFeeMoney, readUsdc } from '../../solana/index.ts';
import type { Deps } from '../deps.ts';
import { logAction, readFreeze } from '../oversight/index.ts';
import { advance, MAX_ATTEMPTS } from './payouts.ts';
import { readQueue } from './queues.ts';
import { withRecords } from './records.ts';
import { PAYABLE, withdrawals, type WithdrawalRow } from './tables.ts';

/** Longer than one attempt takes to land or expire. */
const STUCK_AFTER_MS = 2 * MINUTE;

const stuckBefore = (now: Time): Time => now - STUCK_AFTER_MS;

export function countStuckWithdrawals({ db, now }: Deps): Promise<number> {
  const before = stuckBefore(now());
  const stuck = { ...PAYABLE, createdAt: { $lte: before }, releasedAt: { $not: { $gt: before } } };
  return withdrawals.model(db).countDocuments(stuck).exec();
}

async function diagnose({ db, chain }: Deps, row: WithdrawalRow): Promise<string> {
  const { attempt, attempts, amount, walletAddress } = row;
  const [fate] = await fatesOf(chain.rpc, attempt ? [attempt] : []);
  if (fate?.is === 'landed') return 'It has been paid on Solana, and is about to be recorded.';
  if (await readFreeze(db)) return 'No withdrawal is paid until the freeze is lifted.';

  if ((await readFeeMoney(chain)).payoutsLeft === 0) {
    return 'The treasury has too little SOL to pay the fee. Send it some.';
  }
  if (attempt && attempt.signedAtSlot < (await chain.rpc.historyStart())) {
    return "The Solana node's history does not reach back to this payout, so nobody can tell whether it was paid. Use a node that keeps more history.";
  }
  if ((await readUsdc(chain, chain.depositAddress)).amount < amount) {
    return 'The treasury holds less USDC than this withdrawal. Run the audit.';
  }
  const problem = await payoutProblem(chain, walletAddress);
  if (problem) {
    return `The wallet's USDC account is frozen or gone. After ${MAX_ATTEMPTS} attempts the money returns to cash.`;
  }
  if (!fate) return 'It has not been signed yet.';
  if (fate.is === 'undecided') return 'It has been signed, and Solana has not finalized it yet.';
  const next = attempts < MAX_ATTEMPTS ? 'it will be signed anew' : 'the money will return to cash';
  return `The last attempt ${fate.is}, so ${next}.`;
}

function explainOutage(error: unknown): string {
  if (!(error instanceof HunchError)) throw error;
  return `${error.message.replace(/\.$/, '')}. Nothing is decided until the node answers.`;
}

export async function listPendingWithdrawals(
  deps: Deps,
  page: PageRequest,
): Promise<Page<PendingWithdrawalView[]>> {
  const found = await readQueue(deps.db, PAYABLE, page);

  // One at a time, and no more after a failure: the node may be the very thing that is struggling.
  let outage: string | undefined;
  const items: PendingWithdrawalView[] = [];
  for (const { row, summary } of found.items) {
    const why =
      outage ??
      (await diagnose(deps, row).catch((error: unknown) => (outage = explainOutage(error))));
    items.push({
      ...summary,
      attempts: row.attempts,
      txSignature: row.attempt?.signature ?? null,
      stuck: (row.releasedAt ?? row.createdAt) <= stuckBefore(deps.now()),
      why,
    });
  }
  return { ...found, items };
}

/** Takes the very step that the payout job would, so it is as safe as one more process. */
export async function retryWithdrawal(
  deps: Deps,
  operatorId: string,
  { id, reason }: { id: string; reason: string },
): Promise<TransferStatus> {
  async function read(): Promise<WithdrawalRow> {
    const row = await withdrawals.model(deps.db).findById(id).readConcern('majority').lean();
    if (!row) throw new HunchError('not_found', 'Withdrawal not found');
    return row;
  }

  const row = await read();
  if (row.status !== 'pending' || row.held) return row.status;
  const { accountId, amount } = row;
  const action = { action: 'retry_withdrawal', target: id, accountId, amount, reason };
  await deps.ledger.submit(logAction(operatorId, action));
  await advance(withRecords(deps), [row]);
  return (await read()).status;
}
