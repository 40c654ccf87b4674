import { offsetOf, type Offset } from '#shared/markets/offsets';
import { fromDecimal } from '#shared/money';
import type { PositionView } from '#shared/views';

/** What one market's positions would redeem for. Outcomes are numbered by their place in `ids`. */
export function offsetIn(held: PositionView[], outcomeCount: number, ids: string[]): Offset {
  const lots = held.map(({ outcomeId, position, shares, reservedShares }) => ({
    outcome: ids.indexOf(outcomeId),
    position,
    shares: fromDecimal(shares) - fromDecimal(reservedShares),
  }));
  return offsetOf(outcomeCount, lots);
}
