// Reads the stop's form.
import { poolPriceAfterSale, poolSharesBetween } from '#shared/markets/pricing';
import { defaultWorstPrice, isTriggered, type StopKind } from '#shared/markets/stops';
import { fromDecimal, TICK, toDecimal, type Micros } from '#shared/money';
import type { PositionView } from '#shared/views';
import type { StopTerms } from '../../../data/queries/stops.ts';
import { readAmount, readCents } from '../../../ui/forms/amount.ts';
import { formatShares, formatTickCents } from '../../../ui/text/format.ts';

/** As typed. An empty worst price is the default one, and empty shares are all. */
export interface StopDraft {
  kind: StopKind;
  trigger: string;
  worst: string;
  shares: string;
}

export interface Plan {
  terms: StopTerms;
  trigger: Micros;
  worst: Micros;
  shares: Micros;
  /** Null for a pool that closes, which a stop cannot count on. */
  depth: Micros | null;
}

export interface Reading {
  plan?: Plan;
  errors: Partial<Record<'trigger' | 'worst' | 'shares', string>>;
}

type Held = Pick<PositionView, 'marketId' | 'outcomeId' | 'position' | 'shares'>;

function refusePassed(kind: StopKind, trigger: Micros, price: Micros): string | undefined {
  if (!isTriggered(kind, trigger, price)) return undefined;
  const way = kind === 'stop_loss' ? 'lower' : 'higher';
  return `The price is already ${formatTickCents(price)}. Choose a ${way} one, or sell now`;
}

/** No value means all. The figure on screen is rounded, so whoever types it means all too. */
function readShares(typed: string, held: Micros): { value?: Micros; error?: string } {
  const { value, error } = readAmount(typed, 'The number of shares');
  if (value === undefined || formatShares(value) === formatShares(held)) return { error };
  if (value === 0n) return { error: 'Leave it empty for all your shares' };
  return value > held ? { error: `You hold only ${formatShares(held)} shares` } : { value };
}

/** `depth` is the pool's liquidity parameter. There is no plan until it is known. */
export function readStop(
  draft: StopDraft,
  held: Held,
  price: Micros,
  depth: Plan['depth'] | undefined,
): Reading {
  const { kind } = draft;
  const { value: trigger, error } = readCents(draft.trigger, 'The price');
  const typedWorst = readCents(draft.worst, 'The worst price');
  const size = readShares(draft.shares, fromDecimal(held.shares));
  const errors: Reading['errors'] = { trigger: error, worst: typedWorst.error, shares: size.error };
  if (trigger === undefined || depth === undefined) return { errors };

  const shares = size.value ?? fromDecimal(held.shares);
  const worst = typedWorst.value ?? defaultWorstPrice(trigger, shares, depth);
  errors.trigger = refusePassed(kind, trigger, price);
  if (worst > trigger) errors.worst = `Use ${formatTickCents(trigger)} or less`;
  if (Object.values(errors).some(Boolean)) return { errors };

  const terms: StopTerms = {
    marketId: held.marketId,
    outcome: held.outcomeId,
    position: held.position,
    kind,
    triggerPrice: toDecimal(trigger),
    worstPrice: toDecimal(worst),
    shares: size.value === undefined ? undefined : toDecimal(size.value),
  };
  return {
    errors,
    plan: { terms, trigger, worst, shares, depth },
  };
}

export interface Shortfall {
  /** What the pool would buy between the trigger and the worst price. */
  poolShares: Micros;
  /** The worst price at which it would buy them all, if there is one. */
  enough: Micros | undefined;
}

/** A sale lowers the price, so a thin pool reaches the worst price before the last share. */
export function shortfallOf(plan: Plan): Shortfall | undefined {
  if (plan.depth === null) return undefined;
  const poolShares = poolSharesBetween(plan.trigger, plan.worst, plan.depth);
  if (poolShares >= plan.shares) return undefined;
  const after = poolPriceAfterSale(plan.trigger, plan.shares, plan.depth);
  return { poolShares, enough: after < TICK ? undefined : (after / TICK) * TICK };
}
