// Whether a payout that has expired was paid. A null status may be a hole in the node's history,
// so the money moves again only if the treasury's history and its account both say that it was not.
import { toDecimal } from '../../../shared/money.ts';
import type { SignedTransaction } from '../../../solana/index.ts';
import { compareWithBooks, missingFrom, takeReading, type Comparison } from '../comparison.ts';
import { listSince } from '../history.ts';
import { recordPayouts } from '../recording.ts';
import type { TreasuryParts } from '../records.ts';

export interface Evidence extends Comparison {
  /** The oldest slot of which the node has a record. */
  historyStart: number;
  /** The outflow counter ran, but has been revoked or started anew since the books last agreed. */
  isCounterBroken: boolean;
}

/**
 * `expiredBy` is a slot at which none of the attempts could land any more. Whichever payouts the
 * history shows are completed on the way, so a step on one of those then changes nothing.
 */
export async function gatherEvidence(
  deps: TreasuryParts,
  attempts: SignedTransaction[],
  expiredBy: number,
): Promise<Evidence> {
  const { chain } = deps;
  const reading = await takeReading(deps, expiredBy);
  const slot = Math.min(...attempts.map(({ signedAtSlot }) => signedAtSlot));
  await recordPayouts(deps, (await listSince(chain, { slot }, reading.slot)).entries);
  const historyStart = await chain.rpc.historyStart();
  const comparison = await compareWithBooks(deps, reading);
  const isCounterBroken =
    Boolean(reading.checkpoint.baseline) && comparison.unrecordedOutflow === null;
  return { ...comparison, historyStart, isCounterBroken };
}

/** Why it is not certain that an expired attempt paid nothing. Null if it is certain. */
export function doubtAbout(attempt: SignedTransaction, evidence: Evidence): string | null {
  const { surplus, unrecordedOutflow, historyStart } = evidence;
  const missing = missingFrom(evidence);
  if (missing > 0n) {
    return `The Solana node has no record of this payout, but ${toDecimal(missing)} USDC has left the treasury that the books do not show.`;
  }
  if (attempt.signedAtSlot < historyStart) {
    return "The Solana node's history does not reach back to this payout.";
  }
  if ((unrecordedOutflow ?? surplus) !== 0n) {
    return 'The treasury differs from the books, which could hide this payout.';
  }
  // The balance alone is no proof: a deposit of the same size would hide the payout.
  if (evidence.isCounterBroken) {
    return "The treasury's outflow counter was interrupted, so it cannot show whether this was paid.";
  }
  return null;
}
