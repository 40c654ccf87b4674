// What settles a price market, and the wording that is written from it.
import { DAY, HOUR, MINUTE, type Time } from '../time.ts';
import { COIN_NAMES, formatCoinPrice, type Coin } from './coins.ts';
import type { Resolver } from './resolvers.ts';

export const PRICE_FEED = 'price' satisfies Resolver;

export const isPriceMarket = ({ resolver }: { resolver: Resolver }): boolean =>
  resolver === PRICE_FEED;

export const PERIODS = ['hourly', 'daily'] as const;
export type Period = (typeof PERIODS)[number];
export const PERIOD_MS: Record<Period, number> = { hourly: HOUR, daily: DAY };

export const SOURCE_STATES = ['unread', 'ok', 'lagging', 'broken', 'unreachable'] as const;
export type SourceState = (typeof SOURCE_STATES)[number];

/** A minute with no trade gives way to the next, among so many. */
export const MINUTES_TRIED = 5;

/** What is wrong with the time that an "above" market asks about, if anything. */
export function endProblem(endsAt: Time, now: Time): string | undefined {
  if (endsAt % MINUTE !== 0) return 'The time must be a whole minute.';
  if (endsAt < now + 5 * MINUTE) return 'The time must be at least 5 minutes from now.';
  return endsAt > now + 366 * DAY ? 'The time must be within a year.' : undefined;
}

type PriceQuestion = { kind: Period; startsAt: Time } | { kind: 'above'; threshold: number };

export type PriceTerms = PriceQuestion & {
  coin: Coin;
  endsAt: Time;
  /** Practice mode makes its prices up. */
  simulated: boolean;
};

export const sourceNames = (simulated: boolean): [string, string] =>
  simulated ? ['Simulated A', 'Simulated B'] : ['Coinbase', 'Kraken'];

/** In the order of the outcomes. */
export const outcomeNamesOf = ({ kind }: Pick<PriceTerms, 'kind'>): [string, string] =>
  kind === 'above' ? ['Yes', 'No'] : ['Up', 'Down'];

const UTC_DAY = new Intl.DateTimeFormat('en-US', {
  month: 'short',
  day: 'numeric',
  timeZone: 'UTC',
});

export const utcClock = (time: Time): string => new Date(time).toISOString().slice(11, 16);

const utcMoment = (time: Time): string =>
  `${utcClock(time)} UTC on ${UTC_DAY.format(time)}, ${new Date(time).getUTCFullYear()}`;

function questionOf(terms: PriceTerms): string {
  const name = COIN_NAMES[terms.coin];
  if (terms.kind === 'above') {
    return `Will ${name} be above ${formatCoinPrice(terms.threshold)} at ${utcMoment(terms.endsAt)}?`;
  }
  const day = UTC_DAY.format(terms.startsAt);
  return terms.kind === 'daily'
    ? `${name} up or down on ${day} (UTC)?`
    : `${name} up or down, ${utcClock(terms.startsAt)}–${utcClock(terms.endsAt)} UTC on ${day}?`;
}

function rulesOf(terms: PriceTerms): string[] {
  const name = COIN_NAMES[terms.coin];
  const sources = sourceNames(terms.simulated).join(' and ');
  const method = [
    `The price at a time is the close of the ${terms.coin}/USD one-minute candle that begins then. If that minute has no trade, the first of the next ${MINUTES_TRIED - 1} that has one counts.`,
    `${sources} are each read by their own prices, and must give the same result. If they differ, or one has no price, an operator decides.`,
  ];
  if (terms.kind === 'above') {
    return [
      `Yes wins if the price of ${name} at ${utcMoment(terms.endsAt)} is above ${formatCoinPrice(terms.threshold)}. At that price or below, No wins.`,
      ...method,
    ];
  }
  return [
    `Up wins if the price of ${name} at ${utcMoment(terms.endsAt)} is higher than at ${utcMoment(terms.startsAt)}, and Down if it is lower. If it is the same, or the market is void, every share pays 50¢.`,
    ...method,
    'The pool trades only until the period begins. From then until the end, traders deal only with each other, through the order book.',
  ];
}

/** The form previews with the function that the server writes with. */
export function wordingOf(terms: PriceTerms): {
  title: string;
  description: string;
  rules: string;
} {
  const { coin, simulated } = terms;
  return {
    title: `${questionOf(terms)}${simulated ? ' (simulated)' : ''}`,
    description: simulated
      ? `A practice market. Its ${coin} prices are simulated, and have nothing to do with the real ones.`
      : `Settled by the price of ${coin} in dollars on ${sourceNames(false).join(' and ')}.`,
    rules: rulesOf(terms).join('\n\n'),
  };
}
