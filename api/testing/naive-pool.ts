import type { MarketCore } from '../engine/index.ts';
import { min, sum } from '../shared/money.ts';

/** Fixed-point arithmetic to 48 digits: slow, and far finer than the engine's doubles. */
export const UNIT = 2n ** 160n;

function expOfNegative(x: bigint): bigint {
  if (x > 120n * UNIT) return 0n;
  const halvings = 16n;
  const small = x >> halvings;
  let result = UNIT;
  for (let term = UNIT, n = 1n; term !== 0n; n++) result += term = -(term * small) / (UNIT * n);
  for (let n = 0n; n < halvings; n++) result = (result * result) / UNIT;
  return result;
}

/** For `x` of 1 or more: a double's answer, refined by Newton's method. */
function log(x: bigint): bigint {
  let result = BigInt(Math.round(Math.log(Number(x) / Number(UNIT)) * Number(UNIT)));
  for (let n = 0; n < 2; n++) result += (x * expOfNegative(result)) / UNIT - UNIT;
  return result;
}

/** `-b ln Σ exp(-r/b)` in millionths, times `UNIT`. Exact trading would leave it constant. */
export function exactWorth({ liquidityParameter: b, reserves }: MarketCore): bigint {
  const least = reserves.reduce(min);
  const weight = sum(reserves.map((reserve) => expOfNegative(((reserve - least) * UNIT) / b)));
  return least * UNIT - b * log(weight);
}
