// A Hunch whose price feed reads the stand-in sources, one round at a time.
import { followPrices, PRICES_JOB } from '../features/feeds/prices/sync.ts';
import { periodsOf, upOrDownId } from '../features/feeds/prices/opening.ts';
import type { Period } from '../shared/markets/price-markets.ts';
import { PERIOD_MS } from '../shared/markets/price-markets.ts';
import type { Time } from '../shared/time.ts';
import type { TestHunch, TestOptions } from './hunch.ts';
import type { PriceSources } from './price-sources.ts';

export function onSources(sources: PriceSources, env: Record<string, string> = {}): TestOptions {
  return {
    // The sources have no address until they listen.
    get env() {
      return { ...sources.env, ...env };
    },
    skippedJobs: [PRICES_JOB],
  };
}

export class PriceVenue {
  constructor(
    private readonly hunch: TestHunch,
    sources: PriceSources,
  ) {
    sources.now = () => hunch.deps.now();
  }

  nextStart(kind: Period): Time {
    return (Math.floor(this.hunch.deps.now() / PERIOD_MS[kind]) + 1) * PERIOD_MS[kind];
  }

  goTo(time: Time): void {
    this.hunch.advanceClock(Math.max(0, time - this.hunch.deps.now()));
  }

  roundAt(time: Time): Promise<void> {
    this.goTo(time);
    return followPrices(this.hunch.deps, new AbortController().signal);
  }

  idOf(kind: Period, startsAt: Time): string {
    return upOrDownId(periodsOf('BTC', false, startsAt, 0).find((terms) => terms.kind === kind)!);
  }

  read(marketId: string) {
    return this.hunch.visitor.call('GET /api/markets/:marketId', { marketId });
  }

  async overdue(): Promise<string[]> {
    const operator = await this.hunch.operator();
    const entries = await operator.call('GET /api/operator/queue', { kind: 'overdue' });
    return entries.map(({ market }) => market.id);
  }
}
