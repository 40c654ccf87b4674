import { HunchError } from '../../shared/errors.ts';
import { fromDecimal, type Micros } from '../../shared/money.ts';
import { inUtc } from '../../shared/time.ts';
import { readOwnLimits } from '../controls/index.ts';
import { expectDeposit } from '../custody/index.ts';
import type { Deps } from '../deps.ts';

/**
 * The address that a purchase pays. A transfer cannot be turned away once it is made, so the
 * trader's own limits refuse it here, before any card is charged.
 */
export async function beginPurchase(
  deps: Deps,
  accountId: string,
  amount: Micros,
): Promise<string> {
  const { excludedUntil, depositRoom } = await readOwnLimits(deps, accountId);
  if (excludedUntil !== null) {
    const until = inUtc(Date.parse(excludedUntil));
    throw new HunchError('self_excluded', `You excluded yourself until ${until}.`);
  }
  if (depositRoom !== null && amount > fromDecimal(depositRoom)) {
    const message = `The deposit limit that you set leaves room for $${depositRoom} more for now.`;
    throw new HunchError('limit_reached', message);
  }
  return expectDeposit(deps, accountId);
}
