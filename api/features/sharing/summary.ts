// What a card, an embed and a link's preview say of a market.
import type { Connection } from 'mongoose';
import { currentMarket, MARKET_NOT_FOUND, statusOf, type MarketRow } from '../../exchange/index.ts';
import { accepted } from '../../shared/errors.ts';
import { formatCompactDollars, formatPercent, formatPlainCents } from '../../shared/format.ts';
import { at } from '../../shared/invariant.ts';
import { isYesNo } from '../../shared/markets/outcomes.ts';
import { ONE } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { recordedPrices, spanFor, withAllOutcomes } from '../markets/index.ts';

const MAX_LEADERS = 3;
const CHART_PERIODS = 120;
const DATE = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });

export const formatDay = (time: Time): string => DATE.format(time);

export interface Leader {
  outcome: number;
  name: string;
  /** Its chance, or what it paid. */
  figure: string;
}

export interface Summary {
  title: string;
  /** For a Yes/No market or a void, in place of a list. */
  verdict: { figure: string; caption: string } | undefined;
  /** Likeliest first. The chart has a line for each. */
  leaders: Leader[];
  othersCount: number;
  facts: string;
}

/** A hidden market is never shown outside its own page. */
export async function listedMarket(deps: Deps, marketId: string): Promise<MarketRow> {
  const market = await currentMarket(deps, marketId);
  return accepted(market.hidden ? MARKET_NOT_FOUND : market);
}

function stateOf(market: MarketRow, now: Time): string {
  const status = statusOf(market, now);
  if (market.resolution) return `Resolved ${formatDay(market.resolution.resolvedAt)}`;
  if (status !== 'active') return 'Awaiting its result';
  return market.halted ? 'Paused' : `Ends ${formatDay(market.endsAt)}`;
}

function figureOf({ payouts, prices }: MarketRow, outcome: number): string {
  if (!payouts) return formatPercent(at(prices, outcome));
  const paid = at(payouts, outcome);
  return paid === ONE ? 'Won' : paid === 0n ? 'Lost' : formatPlainCents(paid);
}

function yesNoVerdict({ payouts }: MarketRow, yes: Leader): Summary['verdict'] {
  if (!payouts) return { figure: yes.figure, caption: 'chance' };
  const paid = at(payouts, yes.outcome);
  if (paid % ONE !== 0n) return { figure: yes.figure, caption: 'paid on Yes' };
  return { figure: paid === ONE ? 'Yes' : 'No', caption: 'is the result' };
}

export function summarize(market: MarketRow, now: Time): Summary {
  const { title, prices, payouts } = market;
  const lead = (outcome: number): bigint => (payouts?.[outcome] ?? 0n) * ONE + at(prices, outcome);
  const outcomes = market.outcomeNames
    .map((name, outcome) => ({ outcome, name, figure: figureOf(market, outcome) }))
    .sort((a, b) => Number(lead(b.outcome) - lead(a.outcome)));
  const yes = isYesNo({ outcomes }) && outcomes.find(({ name }) => name.toLowerCase() === 'yes');
  const isVoid = market.resolution?.kind === 'void';
  const ordinary = yes ? yesNoVerdict(market, yes) : undefined;
  return {
    title,
    verdict: isVoid ? { figure: 'Void', caption: 'no outcome won' } : ordinary,
    leaders: yes ? [yes] : outcomes.slice(0, MAX_LEADERS),
    othersCount: Math.max(0, outcomes.length - MAX_LEADERS),
    facts: `${formatCompactDollars(market.volume)} traded · ${stateOf(market, now)}`,
  };
}

/** For each leader, an SVG path of its price over the market's life, in a box of 100 by 100. */
export async function priceLines(
  db: Connection,
  market: MarketRow,
  leaders: Leader[],
  now: Time,
): Promise<string[]> {
  const from = market.createdAt;
  const duration = Math.max(1, Math.max(market.pricedAt, Math.min(now, market.closesAt)) - from);
  const recorded = await recordedPrices(db, [market], from, spanFor(duration, CHART_PERIODS));
  const points = withAllOutcomes(market, recorded(market));
  const series = leaders.map(({ outcome }) =>
    points.map(({ prices }) => Number(at(prices, outcome)) / Number(ONE)),
  );
  // A margin of five points keeps a small move from looking like a large one.
  const [low, high] = [Math.min(...series.flat()) - 0.05, Math.max(...series.flat()) + 0.05];
  const percent = (part: number): string => (100 * part).toFixed(1);
  return series.map((prices) => {
    const steps = prices.map((price, index) => {
      const y = percent((high - price) / (high - low));
      return index === 0
        ? `M0 ${y}`
        : `H${percent((at(points, index).time - from) / duration)}V${y}`;
    });
    return `${steps.join('')}H100`;
  });
}
