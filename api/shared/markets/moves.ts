import { fromDecimal, type Micros } from '../money.ts';
import { priceOf } from './pricing.ts';
import type { Position } from './trading.ts';

export const SPARKLINE_HOURS = 24;

/** How far the price of YES or NO on an outcome has come from an earlier probability. */
export function priceChange(from: string, to: string, position: Position = 'yes'): Micros {
  return priceOf(position, fromDecimal(to)) - priceOf(position, fromDecimal(from));
}

/** Worked out from the present price, so that it follows live ones. */
export function dayChange(
  { probability, dayAgoProbability }: { probability: string; dayAgoProbability?: string },
  position: Position = 'yes',
): Micros | undefined {
  if (dayAgoProbability === undefined) return undefined;
  return priceChange(dayAgoProbability, probability, position);
}
