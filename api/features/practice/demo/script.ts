// What the demo accounts do, as a pure function of the day on which the demo was first made. The
// same script comes out each time, so seeding that was cut short can simply run again.
import { createHash } from 'node:crypto';
import { at } from '../../../shared/invariant.ts';
import { CENT, ONE, type Micros } from '../../../shared/money.ts';
import { DAY, HOUR, MINUTE, type Time } from '../../../shared/time.ts';
import type { NewMarket } from '../../markets/index.ts';
import type { NewOrder } from '../../trading/index.ts';
import type { DemoMarket } from './catalogue.ts';

const HISTORY_MS = 32 * DAY;
const STEPS = 130;
const STEPS_HELD = 5;
const NOTICE = 'This is a demo market: demo accounts set its odds with practice money.';

/** A number in [0, 1) that depends only on its labels. */
export function chance(...labels: (string | number)[]): number {
  return createHash('sha256').update(labels.join('/')).digest().readUInt32BE() / 2 ** 32;
}

export function openingTime(today: Time): Time {
  return today - HISTORY_MS - DAY;
}

/** Oldest first, and ever closer together, so that every chart range has something to show. */
export function tradingTimes(today: Time): Time[] {
  return Array.from({ length: STEPS }, (_, step) => {
    const remaining = 1 - step / STEPS;
    return today - Math.round(HISTORY_MS * remaining ** 3 + 30 * MINUTE * remaining);
  });
}

export function newMarket(demo: DemoMarket, index: number, today: Time): NewMarket {
  const endDate = new Date((Math.floor(today / DAY) + demo.endsInDays + 1) * DAY - 12 * HOUR);
  const end = endDate.toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' });
  return {
    id: `demo-${index}`,
    title: demo.title.replaceAll('{end}', end),
    description: `${demo.about}\n\n${NOTICE}`,
    rules: demo.rules.replaceAll('{end}', end),
    category: demo.category,
    endDate,
    liquidity: BigInt(demo.liquidity) * ONE,
    outcomes: Object.entries(demo.odds).map(([name, percent]) => ({
      name,
      probability: BigInt(percent) * CENT,
    })),
  };
}

/** Favourites are traded more often than long shots. */
function pickOutcome(odds: DemoMarket['odds'], roll: number): string {
  let left = roll * 100;
  const [name] = Object.entries(odds).find(([, percent]) => (left -= percent) < 0) ?? [];
  return name ?? at(Object.keys(odds), 0);
}

/** One step of a random walk: a buy of YES or NO that is small beside the pool's depth. */
function buyAt(
  step: number,
  demo: DemoMarket,
  marketId: string,
  depth: Micros,
): NewOrder | undefined {
  const roll = (what: string): number => chance(demo.title, step, what);
  if (roll('skip') < 0.3) return undefined;
  const calm = 0.25 + 0.75 * (1 - step / STEPS);
  return {
    id: `demo-${marketId}-${step}`,
    marketId,
    outcome: pickOutcome(demo.odds, roll('outcome')),
    side: 'buy',
    position: roll('position') < 0.5 ? 'yes' : 'no',
    shares: (depth * BigInt(Math.round((10 + 140 * roll('size') ** 2) * calm))) / 1_000n,
  };
}

/** A step's orders, each with a number in [0, 1) for its trader. Some sell half of an earlier buy. */
export function tradesAt(
  step: number,
  demo: DemoMarket,
  marketId: string,
  depth: Micros,
): { order: NewOrder; trader: number }[] {
  const buy = buyAt(step, demo, marketId, depth);
  const trades = buy ? [{ order: buy, trader: chance(buy.id) }] : [];
  const earlier = step >= STEPS_HELD ? buyAt(step - STEPS_HELD, demo, marketId, depth) : undefined;
  if (earlier?.shares && chance(earlier.id, 'sold') < 0.4) {
    const sale = { id: `${earlier.id}-sale`, side: 'sell', shares: earlier.shares / 2n } as const;
    trades.push({ order: { ...earlier, ...sale }, trader: chance(earlier.id) });
  }
  return trades;
}

const QUOTED_OUTCOMES = 4;
const CENTS_FROM_PRICE = [1n, 2n, 4n, 7n];

/** Bids for YES and for NO a few cents under the pool's prices, which fill both sides of a book. */
export function restingBids(marketId: string, names: string[], prices: Micros[]): NewOrder[] {
  const quoted = names.slice(0, names.length === 2 ? 1 : QUOTED_OUTCOMES);
  return quoted.flatMap((outcome, index) =>
    (['yes', 'no'] as const).flatMap((position) =>
      CENTS_FROM_PRICE.flatMap((cents) => {
        const id = `demo-${marketId}-${index}-${position}-${cents}`;
        const price = position === 'yes' ? at(prices, index) : ONE - at(prices, index);
        const limitPrice = (price / CENT - cents) * CENT;
        const shares = BigInt(Math.ceil(chance(id) * 16) * 25) * ONE;
        const bid = { id, marketId, outcome, side: 'buy', position, shares, limitPrice } as const;
        return limitPrice > 0n ? bid : [];
      }),
    ),
  );
}
