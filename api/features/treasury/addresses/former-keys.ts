// A former key may have leaked. Its thief could pay an old address, take the USDC back before the
// sweep, and withdraw the credit. So payouts wait for that sweep, or for the freeze that comes instead.
import { ONE } from '../../../shared/money.ts';
import { MINUTE } from '../../../shared/time.ts';
import { SWEEP_CANDIDATES } from '../../custody/index.ts';
import { isWithin, type WithdrawalRow } from '../../withdrawals/index.ts';
import type { TreasuryParts } from '../records.ts';

/** Some hundreds of times the fee of a sweep. */
export const WORTH_THE_FEE = ONE;
/** Several times what a freeze takes. It is bounded, since anyone can keep paying an old address. */
const LONGEST_WAIT_MS = 5 * MINUTE;

async function isExposed({ records, chain }: TreasuryParts): Promise<boolean> {
  if (chain.formerTreasuries.length === 0) return false;
  const unswept = await records.largestUnswept(SWEEP_CANDIDATES);
  const ids = unswept.filter(({ amount }) => amount >= WORTH_THE_FEE).map(({ _id }) => _id);
  const rows = await records.addressesAmong(ids);
  return rows.some(({ treasury, frozen }) => treasury !== chain.depositAddress && !frozen);
}

/** Those of these withdrawals that may be drawn on USDC which a former key can still move. */
export async function awaitingFormerAddresses(
  deps: TreasuryParts,
  unpaid: WithdrawalRow[],
): Promise<WithdrawalRow[]> {
  const recent = unpaid.filter(({ createdAt }) => isWithin(LONGEST_WAIT_MS, createdAt, deps.now()));
  return recent.length > 0 && (await isExposed(deps)) ? recent : [];
}
