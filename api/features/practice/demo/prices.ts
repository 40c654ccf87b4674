// Keeps the demo's up-or-down markets alive: one is always under way, with orders in its book.
import type { Job } from '../../../platform/async/jobs.ts';
import { CENT, ONE } from '../../../shared/money.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import {
  followPrices,
  openPeriods,
  periodsOf,
  readTerms,
  readBoard,
  simulatedChanceAbove,
} from '../../feeds/index.ts';
import { ensureDemoUser } from '../../identity/index.ts';
import { place } from './seed.ts';

/** The demo's maker quotes anew this often, and its orders last until then. */
const QUOTE_MS = 2 * MINUTE;
const HALF_SPREAD_CENTS = 3;
const SHARES = 50n * ONE;

const isPlaying = ({ settings }: Deps): boolean =>
  settings.demo && settings.priceSourceUrls === null;

async function quote(deps: Deps, makerId: string, marketId: string): Promise<void> {
  const { endsAt, sources } = await readTerms(deps, marketId);
  const { start, latest } = sources[0] ?? {};
  const [now, slot] = [deps.now(), Math.floor(deps.now() / QUOTE_MS)];
  const left = Date.parse(endsAt) - now;
  if (!start || !('price' in start) || !latest || left <= 0) return;

  const up = Math.round(100 * simulatedChanceAbove(latest.price, start.price, left));
  for (const [outcome, fair] of Object.entries({ Up: up, Down: 100 - up })) {
    if (fair <= HALF_SPREAD_CENTS) continue;
    await place(deps.ledger, makerId, {
      id: `demo-${marketId}-${slot}-${outcome}`,
      marketId,
      outcome,
      position: 'yes',
      side: 'buy',
      shares: SHARES,
      limitPrice: BigInt(fair - HALF_SPREAD_CENTS) * CENT,
      expiresAt: new Date((slot + 1) * QUOTE_MS),
    });
  }
}

async function quoteAll(deps: Deps): Promise<void> {
  if (!isPlaying(deps)) return;
  const maker = await ensureDemoUser(deps, 'demo-maker');
  const { markets } = await readBoard(deps);
  await Promise.all(markets.map(({ market }) => quote(deps, maker.id, market.id)));
}

/** The feed opens only periods to come, which would leave a first visitor none to watch. */
export async function startDemoPrices(deps: Deps): Promise<void> {
  if (!isPlaying(deps)) return;
  await openPeriods(
    deps,
    deps.settings.priceCoins.flatMap((coin) => periodsOf(coin, true, deps.now(), 0)),
  );
  await followPrices(deps, new AbortController().signal);
  await quoteAll(deps);
}

export function demoPricesJob(deps: Deps): Job {
  return {
    name: 'demo-prices',
    everyMs: QUOTE_MS,
    pauseMs: () => QUOTE_MS - (deps.now() % QUOTE_MS),
    run: () => quoteAll(deps),
  };
}
