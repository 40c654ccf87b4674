// Moves credited USDC from personal addresses and former treasuries into the treasury. No bytes are
// stored: a sweep is recorded from the chain, and a second one moves Hunch's own money or fails.
import type { Job } from '../../../platform/async/jobs.ts';
import { ONE, sum, type Micros } from '../../../shared/money.ts';
import { DAY, HOUR } from '../../../shared/time.ts';
import {
  estimateUnitPrice,
  personalKey,
  readUsdcAccounts,
  signSweep,
  treasuryKeyOf,
} from '../../../solana/index.ts';
import {
  SWEEP_CANDIDATES,
  SWEEP_MEMO,
  sweepablePart,
  type AddressRow,
} from '../../custody/index.ts';
import { isWithin, PAYOUT_JOB, type WithdrawalRow } from '../../withdrawals/index.ts';
import { LATEST } from '../books.ts';
import { SWEEP_JOB, WATCH_JOB } from '../job-names.ts';
import type { TreasuryParts } from '../records.ts';
import { awaitingFormerAddresses, WORTH_THE_FEE } from './former-keys.ts';

/** Less is swept once an hour, so that small deposits cannot use up the treasury's SOL. */
const SWEPT_AT_ONCE = 100n * ONE;
/** A sweep has landed or expired by then. */
export const SWEEP_LIFE_MS = 90_000;
const WITHDRAWALS_COUNTED = 100;

async function sweep(deps: TreasuryParts, row: AddressRow, amount: Micros): Promise<void> {
  const { records, chain, now } = deps;
  const { _id, address, owner } = row;
  if (!(await records.claimSweep(row, now() + SWEEP_LIFE_MS))) return;
  const { slot, accounts } = await readUsdcAccounts(chain, [{ address, tokenAccount: _id }]);
  const [account] = accounts;
  if (account?.frozen) {
    // The transfer would fail, and its fee would be lost.
    await records.updateAddresses([_id], { frozen: true, sweepAfter: now() + DAY });
    deps.wake(PAYOUT_JOB);
    return;
  }
  if (row.frozen) await records.updateAddresses([_id], { frozen: false });
  if (!account || account.amount < amount) {
    return records.updateAddresses([_id], { retryAt: now() });
  }

  const treasury = treasuryKeyOf(chain, row.treasury);
  const from = owner ? personalKey(treasury, owner.depositReference) : treasury;
  const memo = `${SWEEP_MEMO}${owner?.depositReference ?? ''}:${slot}`;
  const unitPrice = await estimateUnitPrice(chain);
  const { base64 } = await signSweep(chain, { from, amount, memo, unitPrice });
  await chain.rpc.sendTransaction(base64);
  deps.wake(WATCH_JOB);
}

/**
 * What the treasury lacks for the withdrawals that sweeps can cover. One that waits for the cold
 * wallet in any case must not let anyone have cent after cent swept meanwhile.
 */
async function shortage({ records }: TreasuryParts, pending: WithdrawalRow[]): Promise<Micros> {
  if (pending.length === 0) return 0n;
  const { held, unswept } = await records.booksAt(LATEST, LATEST);
  const lacking = [pending, pending.filter(({ awaitsCold }) => !awaitsCold)].map(
    (rows) => sum(rows.map(({ amount }) => amount)) - held,
  );
  const sweepable = await sweepablePart(records, unswept);
  return lacking.find((amount) => amount <= sweepable) ?? 0n;
}

async function sweepAll(deps: TreasuryParts, stopping: AbortSignal): Promise<void> {
  const { records, chain, now } = deps;
  const unswept = await records.largestUnswept(SWEEP_CANDIDATES);
  if (unswept.length === 0 || !(await records.treasuryCanPay())) return;
  const rows = await records.addressesAmong(unswept.map(({ _id }) => _id));
  const hasSolToSpare = !(await records.isLowOnSol());
  const pending = await records.pendingWithdrawals(WITHDRAWALS_COUNTED);
  const areFormerAwaited = (await awaitingFormerAddresses(deps, pending)).length > 0;
  let lacking = await shortage(deps, pending);

  for (const { _id, amount } of unswept) {
    const row = rows.find((each) => each._id === _id);
    if (stopping.aborted || !row || row.sweepAfter > now() + SWEEP_LIFE_MS) continue;
    const isFormer = row.treasury !== chain.depositAddress;
    const canWait = isWithin(HOUR, row.sweptAt, now()) && !(isFormer && areFormerAwaited);
    const least = canWait ? SWEPT_AT_ONCE : WORTH_THE_FEE;
    // A former key may have leaked, so its money does not wait for more SOL.
    const mayPay = hasSolToSpare || isFormer;
    if (lacking <= 0n && !(mayPay && (amount >= least || row.frozen))) continue;
    lacking -= amount;
    if (row.sweepAfter <= now()) await sweep(deps, row, amount);
  }
}

export function sweepJob(deps: TreasuryParts): Job {
  return { name: SWEEP_JOB, everyMs: 3_000, run: (stopping) => sweepAll(deps, stopping) };
}
