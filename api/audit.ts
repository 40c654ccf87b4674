import { auditMarkets } from './exchange/index.ts';
import type { Deps } from './features/deps.ts';
import { auditBooks, auditCredits } from './features/house/index.ts';
import { auditRoots } from './features/reserves/index.ts';
import { auditRewards } from './features/rewards/index.ts';
import { auditTreasury } from './features/treasury/index.ts';
import { auditLedger, checking } from './ledger/index.ts';

/** A sentence for each thing that is wrong with the books or the reserves. */
export async function auditAll(deps: Deps): Promise<string[]> {
  return [
    ...(await auditLedger(deps.db, {
      'The markets': auditMarkets,
      'The rewards': auditRewards,
      'The credits': auditCredits,
    })),
    ...(await auditRoots(deps.db)),
    ...(await checking("The host's accounts", () => auditBooks(deps.db))),
    ...(await checking('The funding', () => auditTreasury(deps))),
  ];
}
