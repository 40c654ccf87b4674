// Finds the transactions that explain why an address's balance differs from the books.
import { backOff } from '../../../platform/async/jobs.ts';
import type { Micros } from '../../../shared/money.ts';
import { HOUR } from '../../../shared/time.ts';
import { RpcError } from '../../../solana/index.ts';
import type { AddressRow } from '../../custody/index.ts';
import { depositIdOf } from '../../deposits/index.ts';
import { recordSignatures } from '../recording.ts';
import type { TreasuryParts } from '../records.ts';

const PAGE = 200;
/** Anyone can bury a deposit under other transactions, which must not hold up other addresses. */
const READS_PER_LOOK = 25;
const SHORTEST_PAUSE_MS = 2_000;

interface Sighting {
  row: AddressRow;
  slot: number;
  balance: Micros;
}

async function agrees({ records }: TreasuryParts, sighting: Sighting): Promise<boolean> {
  const { row, slot, balance } = sighting;
  return ((await records.walletsAt(slot, [row._id])).get(row._id) ?? 0n) === balance;
}

async function notRecorded(
  { records }: TreasuryParts,
  row: AddressRow,
  signatures: string[],
): Promise<string[]> {
  const idsOf = (signature: string): string[] => [
    depositIdOf(signature, row._id),
    ...(row.owner ? [] : [signature]),
  ];
  const known = new Set([
    ...(await records.creditedAmong(signatures.flatMap(idsOf))),
    ...(await records.internalAmong(signatures)),
  ]);
  return signatures.filter((each) => !known.has(each) && !idsOf(each).some((id) => known.has(id)));
}

/**
 * Records some of the history, newest first, and stops once the books agree. Otherwise it answers
 * with where to go on, which is null at the history's end.
 */
async function readBack(
  deps: TreasuryParts,
  sighting: Sighting,
  before: string | null,
): Promise<'agreed' | { before: string | null }> {
  const { row, slot } = sighting;
  const page = { limit: PAGE, minContextSlot: slot, ...(before && { before }) };
  const listed = await deps.chain.rpc.signaturesFor(row._id, page).catch((error: unknown) => {
    if (error instanceof RpcError) return [];
    throw error;
  });
  const entries = listed.filter((entry) => entry.slot >= row.firstSlot);
  const succeeded = entries.filter(({ err }) => err === null).map(({ signature }) => signature);
  const unknown = await notRecorded(deps, row, succeeded);
  const some = unknown.slice(0, READS_PER_LOOK);
  for (const signature of some) {
    await recordSignatures(deps, [signature]);
    if (await agrees(deps, sighting)) return 'agreed';
  }
  if (await agrees(deps, sighting)) return 'agreed';
  if (some.length < unknown.length) return { before: some.at(-1) ?? null };
  return { before: entries.length === PAGE ? (entries.at(-1)?.signature ?? null) : null };
}

/** A history that does not explain it may have a hole, so it is read again, ever less often. */
export async function explainDifference(deps: TreasuryParts, sighting: Sighting): Promise<void> {
  const { records, now } = deps;
  const { row, balance } = sighting;
  const { since = now(), before = null } = row.difference ?? {};
  const isNews = row.difference?.balance !== balance;
  if (!isNews && (row.retryAt ?? 0) > now()) return;

  let outcome = await readBack(deps, sighting, isNews ? null : before);
  if (outcome !== 'agreed' && isNews && before) outcome = await readBack(deps, sighting, before);
  if (outcome === 'agreed') {
    return records.updateAddresses([row._id], { difference: null, retryAt: null });
  }
  const pause = outcome.before ? 0 : backOff(now() - since, SHORTEST_PAUSE_MS, HOUR);
  const difference = { since, balance, before: outcome.before };
  return records.updateAddresses([row._id], { difference, retryAt: now() + pause });
}
