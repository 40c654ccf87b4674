import { toDecimal, type Micros } from '../../shared/money.ts';
import { MINUTE, type Time } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { withRecords } from './records.ts';

/** Far longer than a deposit takes to be credited. */
const LASTING_MS = MINUTE;

export type SurplusDeps = Pick<Deps, 'db' | 'chain' | 'now'>;

/** When a surplus began that reading the history again has not explained. Null if there is none. */
export async function lastingSurplusSince(deps: SurplusDeps): Promise<Time | null> {
  const { records, chain, now } = withRecords(deps);
  const { surplusSince = null } = await records.checkpoint(chain.depositTokenAccount);
  return surplusSince !== null && now() - surplusSince >= LASTING_MS ? surplusSince : null;
}

export async function unexplainedSurplus(
  deps: SurplusDeps,
  { onChain, owed }: { onChain: Micros; owed: Micros },
): Promise<Micros | null> {
  return onChain > owed && (await lastingSurplusSince(deps)) !== null ? onChain - owed : null;
}

export const SURPLUS_ADVICE =
  "A deposit is missing from the Solana node's history. The server keeps reading it again. If this lasts, set SOLANA_RPC_URL to a node that has the whole history.";

export function describeSurplus(surplus: Micros): string {
  return `The treasury holds ${toDecimal(surplus)} USDC more than is owed. ${SURPLUS_ADVICE}`;
}
