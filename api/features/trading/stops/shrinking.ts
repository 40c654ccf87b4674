import type { HoldingRow } from '../../../exchange/index.ts';
import { transactions } from '../../../ledger/index.ts';
import { ADDS_SHARES } from '../../../shared/markets/trading.ts';
import { min } from '../../../shared/money.ts';
import type { Deps } from '../../deps.ts';
import { shrinkStop } from './commands.ts';
import type { StopRow } from './tables.ts';

/** A holding with more lines than this since a stop's checkpoint takes several turns. */
const LINES_AT_ONCE = 2_000;

export function hasChanged({ checked }: StopRow, holding: HoldingRow): boolean {
  return holding.shares !== checked.shares || holding.bought !== checked.bought;
}

/**
 * Shrinks a stop to the least that its holding has had. That is read from the statement, so that
 * shares sold and bought again between two looks do not count as kept.
 */
export async function shrinkToHolding({ db, ledger }: Deps, stop: StopRow): Promise<void> {
  const { accountId, holdingId } = stop;
  const lines = await transactions
    .model(db)
    .find({ accountId, _id: { $gt: stop.checked.line }, 'holding.id': holdingId }, 'type shares')
    .readConcern('majority')
    .sort('_id')
    .limit(LINES_AT_ONCE)
    .lean();

  const checked = { ...stop.checked };
  let lowest = checked.shares;
  for (const { _id, type, shares = 0n } of lines) {
    checked.line = _id;
    const adds = ADDS_SHARES.includes(type);
    checked.shares += adds ? shares : -shares;
    if (adds) checked.bought += shares;
    lowest = min(lowest, checked.shares);
  }
  await ledger.submit(shrinkStop(stop, lowest, checked));
}
