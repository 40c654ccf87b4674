import type { OddsUpdate } from '#shared/live';
import { fromDecimal } from '#shared/money';
import type { MarketView } from '#shared/views';

/** Probability by outcome id. */
export type Prices = Record<string, string>;

export function pricesOf(outcomes: { id: string; probability: string }[]): Prices {
  return Object.fromEntries(outcomes.map(({ id, probability }) => [id, probability]));
}

type Odds = Pick<OddsUpdate, 'seq' | 'outcomes' | 'volume'>;

const larger = (a: string, b: string): string => (fromDecimal(b) > fromDecimal(a) ? b : a);

/** The newest that any message or answer has said of each market, so that none goes backwards. */
export class LatestOdds {
  private readonly odds = new Map<string, { seq: number; prices: Prices; volume: string }>();
  private readonly resolved = new Set<string>();

  /** Whether these prices are at least as new as any before. */
  record(marketId: string, { seq, outcomes, volume }: Odds): boolean {
    const known = this.odds.get(marketId);
    const isNewest = !known || seq >= known.seq;
    const newest = isNewest ? { seq, prices: pricesOf(outcomes) } : known;
    // Volume only grows, and book updates come without it.
    this.odds.set(marketId, { ...newest, volume: larger(known?.volume ?? '0', volume) });
    return isNewest;
  }

  recordResolved(marketId: string): void {
    this.resolved.add(marketId);
  }

  /** A server restored from a backup counts from an earlier number. */
  clear(): void {
    this.odds.clear();
    this.resolved.clear();
  }

  /** The market itself when it is up to date. */
  readonly apply = (market: MarketView): MarketView => {
    const status = this.resolved.has(market.id) ? 'resolved' : market.status;
    const known = this.odds.get(market.id);
    if (!known || known.seq < market.seq)
      return status === market.status ? market : { ...market, status };

    const volume = larger(market.volume, known.volume);
    if (known.seq === market.seq && volume === market.volume && status === market.status)
      return market;
    const outcomes = market.outcomes.map((outcome) => ({
      ...outcome,
      probability: known.prices[outcome.id] ?? outcome.probability,
    }));
    return { ...market, status, seq: known.seq, volume, outcomes };
  };
}
