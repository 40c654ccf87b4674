// Keeps price markets in step with their sources and the clock.
import { at } from '../../../shared/invariant.ts';
import type { Coin } from '../../../shared/markets/coins.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { ensureHouseUser } from '../../identity/index.ts';
import { openPeriods, periodsOf } from './opening.ts';
import { poll, type Poll } from './poll.ts';
import { isLate, recordFigures } from './results.ts';
import type { PriceSource } from './sources/candles.ts';
import { exchanges } from './sources/exchanges.ts';
import { simulatedSources } from './sources/simulated.ts';
import { priceMarkets, type Figures, type PriceMarketRow } from './tables.ts';
import { unread } from './verdict.ts';

export const PRICES_JOB = 'prices';

/** A market is settled only by the kind of prices that it opened with. There may be none of them. */
async function sourcesFor(deps: Deps, simulated: boolean): Promise<PriceSource[]> {
  const { settings } = deps;
  if (!simulated)
    return settings.priceSourceUrls ? exchanges(settings.priceSourceUrls, settings) : [];
  if (settings.cluster !== 'localnet') return [];
  // Only operators see it, and every process has the same.
  return simulatedSources((await ensureHouseUser(deps)).depositReference);
}

function newFigures({ terms, figures }: PriceMarketRow, polls: Poll[]): Partial<Figures>[] {
  return polls.map(({ readings }, source) => {
    const found = unread(terms, at(figures, source)).filter(([, time]) => readings.has(time));
    return Object.fromEntries(found.map(([which, time]) => [which, readings.get(time)]));
  });
}

/** Reads a coin's sources for the markets that await them. Answers whether both work. */
async function followCoin(
  deps: Deps,
  sources: PriceSource[],
  coin: Coin,
  due: PriceMarketRow[],
  stopping: AbortSignal,
): Promise<boolean> {
  const { ledger, settings, now } = deps;
  const polls = await Promise.all(
    sources.map((source, index) => {
      const wanted = due.flatMap(({ terms, figures }) => unread(terms, at(figures, index)));
      const times = wanted.map(([, time]) => time).filter((time) => time + MINUTE <= now());
      return poll(deps, source, coin, times, stopping);
    }),
  );
  if (stopping.aborted) return false;
  await Promise.all(
    due.map(async (row) => {
      const read = newFigures(row, polls);
      if (read.some(({ start, end }) => start ?? end) || isLate(row, now())) {
        await ledger.submit(recordFigures(row._id, read, settings.disputeSeconds));
      }
    }),
  );
  return polls.length > 0 && polls.every(({ works }) => works);
}

/**
 * One round: reads what is due, proposes what is decided, and opens each coin's next hour and day if
 * both its sources work. A coin that the host has dropped is followed until its markets are decided.
 */
export async function followPrices(deps: Deps, stopping: AbortSignal): Promise<void> {
  const { db, settings, now } = deps;
  const due = await priceMarkets
    .model(db)
    .find({ awaits: { $lte: now() } })
    .lean();
  for (const simulated of [false, true]) {
    const listed = simulated === (settings.priceSourceUrls === null) ? settings.priceCoins : [];
    const rows = due.filter(({ terms }) => terms.simulated === simulated);
    for (const coin of new Set([...listed, ...rows.map(({ terms }) => terms.coin)])) {
      const own = rows.filter(({ terms }) => terms.coin === coin);
      const works = await followCoin(deps, await sourcesFor(deps, simulated), coin, own, stopping);
      if (works && listed.includes(coin))
        await openPeriods(deps, periodsOf(coin, simulated, now(), 1));
    }
  }
}
