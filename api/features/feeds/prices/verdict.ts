// What a market's figures decide.
import type { Ruling } from '../../../exchange/index.ts';
import { at } from '../../../shared/invariant.ts';
import { formatCoinPrice } from '../../../shared/markets/coins.ts';
import {
  outcomeNamesOf,
  sourceNames,
  utcClock,
  type PriceTerms,
} from '../../../shared/markets/price-markets.ts';
import { ONE } from '../../../shared/money.ts';
import type { Time } from '../../../shared/time.ts';
import type { Reading } from './sources/candles.ts';
import type { Figures, PriceMarketRow } from './tables.ts';

type Figured = Pick<PriceMarketRow, 'terms' | 'figures'>;

/** A tie is no outcome's win, or even odds would not be fair. */
const TIE = 'Tie';
export const EVEN = [ONE / 2n, ONE / 2n];

export const noFigures = (): Figures[] => [
  { start: null, end: null },
  { start: null, end: null },
];

/** The readings that a source has yet to give, with the time of each. */
export function unread(terms: PriceTerms, figures: Figures): [keyof Figures, Time][] {
  const needed: [keyof Figures, Time][] = [['end', terms.endsAt]];
  if (terms.kind !== 'above') needed.unshift(['start', terms.startsAt]);
  return needed.filter(([which]) => !figures[which]);
}

export function firstUnread({ terms, figures }: Figured): Time | null {
  const times = figures.flatMap((own) => unread(terms, own).map(([, time]) => time));
  return times.length > 0 ? Math.min(...times) : null;
}

const priceIn = (reading: Reading | null): number | null =>
  reading && 'price' in reading ? reading.price : null;

/** By one source alone: an outcome's name, or a tie. Null while it lacks a price. */
export function resultBy(terms: PriceTerms, { start, end }: Figures): string | null {
  const toBeat = terms.kind === 'above' ? terms.threshold : priceIn(start);
  const final = priceIn(end);
  if (toBeat === null || final === null) return null;
  if (final === toBeat && terms.kind !== 'above') return TIE;
  return outcomeNamesOf(terms)[final > toBeat ? 0 : 1];
}

function describeReading(reading: Reading | null): string {
  if (!reading) return 'no answer';
  if ('missing' in reading) return `no price (${reading.missing})`;
  return `${formatCoinPrice(reading.price)} at ${utcClock(reading.minute)} UTC`;
}

/** Names both sources and their figures. */
export function evidenceOf({ terms, figures }: Figured): string {
  const lines = sourceNames(terms.simulated).map((name, index) => {
    const own = at(figures, index);
    const readings = terms.kind === 'above' ? [own.end] : [own.start, own.end];
    const result = resultBy(terms, own);
    return `${name}: ${readings.map(describeReading).join(', then ')}${result ? ` (${result})` : ''}.`;
  });
  return lines.join(' ');
}

/** Null unless both sources give a result, and the same one. */
export function agreedRuling(row: Figured): Ruling | null {
  const [first, second] = row.figures.map((own) => resultBy(row.terms, own));
  if (!first || first !== second) return null;
  const evidence = evidenceOf(row);
  if (first === TIE) return { kind: 'split', payouts: EVEN, evidence };
  const payouts = outcomeNamesOf(row.terms).map((name) => (name === first ? ONE : 0n));
  return { kind: 'winner', payouts, evidence };
}
