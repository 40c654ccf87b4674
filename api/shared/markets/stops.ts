import { CENT, max, min, TICK, type Micros } from '../money.ts';
import { poolPriceAfterSale } from './pricing.ts';

export const STOP_KINDS = ['stop_loss', 'take_profit'] as const;
export type StopKind = (typeof STOP_KINDS)[number];

export const STOP_STATUSES = ['open', 'fired', 'cancelled'] as const;
export type StopStatus = (typeof STOP_STATUSES)[number];

export const STOP_CANCEL_REASONS = [
  'requested',
  'position_closed',
  'market_closed',
  'restored',
  'market_changed',
] as const;
export type StopCancelReason = (typeof STOP_CANCEL_REASONS)[number];

/** The others follow from what the stop's owner did. */
export type ImposedStopReason = Exclude<StopCancelReason, 'requested' | 'position_closed'>;

export function isImposedOnStop(reason: StopCancelReason | null): reason is ImposedStopReason {
  return reason !== null && reason !== 'requested' && reason !== 'position_closed';
}

export const STOP_NAMES: Record<StopKind, string> = {
  stop_loss: 'Stop-loss',
  take_profit: 'Take-profit',
};

export const MAX_OPEN_STOPS = 200;

/** Whether the price of the position is at the trigger or past it. */
export function isTriggered(kind: StopKind, trigger: Micros, price: Micros): boolean {
  return kind === 'stop_loss' ? price <= trigger : price >= trigger;
}

/** How far the price may have passed the trigger by the time that the stop fires. */
const OVERSHOOT = 2n * CENT;

/**
 * Low enough for the pool alone to buy every share. A pool too thin for that is not sold into
 * below half the trigger, unless the trader says so. Give null for a pool that closes: in a book
 * alone, a buyer could bid just the worst price.
 */
export function defaultWorstPrice(
  trigger: Micros,
  shares: Micros,
  liquidityParameter: Micros | null,
): Micros {
  const start = max(trigger - OVERSHOOT, TICK);
  if (liquidityParameter === null) return start;
  const end = max(poolPriceAfterSale(start, shares, liquidityParameter), min(start, trigger / 2n));
  return max((end / TICK) * TICK, TICK);
}
