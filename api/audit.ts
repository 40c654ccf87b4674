import type { Deps } from './features/deps.ts';
import { auditFunding } from './features/funding/index.ts';
import { auditLedger } from './ledger/index.ts';

/** A sentence for each thing that is wrong with the books or the reserves. */
export async function auditAll(deps: Deps): Promise<string[]> {
  return [...(await auditLedger(deps.db)), ...(await auditFunding(deps))];
}
