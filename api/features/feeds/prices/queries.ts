import type { Connection } from 'mongoose';
import { currentMarket, markets, statusOf } from '../../../exchange/index.ts';
import { accepted, refuse } from '../../../shared/errors.ts';
import { at } from '../../../shared/invariant.ts';
import type { Coin } from '../../../shared/markets/coins.ts';
import {
  PERIOD_MS,
  PERIODS,
  sourceNames,
  type PriceTerms,
} from '../../../shared/markets/price-markets.ts';
import { toDecimal } from '../../../shared/money.ts';
import { DAY, toIso } from '../../../shared/time.ts';
import type { PriceBoardView, PricesConsoleView, PriceTermsView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { presentMarkets } from '../../markets/index.ts';
import { awaitsPracticeStake, readHouse, stateOf } from '../scores/house.ts';
import { periodsOf, pricePoolSize, upOrDownId, type UpOrDown } from './opening.ts';
import type { Reading } from './sources/candles.ts';
import { priceMarkets, sourceRowId, sourceRows } from './tables.ts';
import { resultBy } from './verdict.ts';

type SourceView = PricesConsoleView['sources'][number];

const NOT_A_PRICE_MARKET = refuse('not_found', 'No price market has this id.');
const MARKETS_A_DAY = PERIODS.reduce((total, kind) => total + DAY / PERIOD_MS[kind], 0);

/** Each coin's sources, in order. */
async function readSources(
  db: Connection,
  coins: Coin[],
  simulated: boolean,
): Promise<SourceView[]> {
  const all = coins.flatMap((coin) => sourceNames(simulated).map((name) => ({ name, coin })));
  const ids = all.map(({ name, coin }) => sourceRowId(name, coin));
  const rows = await sourceRows(db)
    .find({ _id: { $in: ids } })
    .lean();
  return all.map((source, index) => {
    const row = rows.find(({ _id }) => _id === ids[index]);
    return {
      ...source,
      state: row?.state ?? 'unread',
      problem: row?.problem ?? null,
      latest: row?.latest ? { price: row.latest.price, at: toIso(row.latest.at) } : null,
      attemptedAt: row ? toIso(row.attemptedAt) : null,
    };
  });
}

/** The periods of these coins that can be trading now: the present ones, and then the next. */
const livePeriods = (coins: Coin[], simulated: boolean, now: number): UpOrDown[] =>
  [0, 1].flatMap((ahead) => coins.flatMap((coin) => periodsOf(coin, simulated, now, ahead)));

export async function readBoard(deps: Deps): Promise<PriceBoardView> {
  const { db, settings } = deps;
  const simulated = settings.priceSourceUrls === null;
  const periods = livePeriods(settings.priceCoins, simulated, deps.now());
  const [sources, rows] = await Promise.all([
    readSources(db, settings.priceCoins, simulated),
    markets
      .model(db)
      .find({ _id: { $in: periods.map(upOrDownId) } })
      .lean(),
  ]);
  const views = await presentMarkets(
    deps,
    rows.filter(({ hidden, status }) => !hidden && status === 'active'),
  );
  return {
    simulated,
    coins: settings.priceCoins.map((coin) => {
      const own = sources.filter((source) => source.coin === coin);
      const { latest } = own.find(({ state }) => state === 'ok') ?? at(own, 0);
      return { coin, latest };
    }),
    markets: periods.flatMap((terms) => {
      const market = views.find(({ id }) => id === upOrDownId(terms));
      return market ? { coin: terms.coin, kind: terms.kind, market } : [];
    }),
  };
}

async function nextInSeries({ db, now }: Deps, terms: PriceTerms): Promise<PriceTermsView['next']> {
  if (terms.kind === 'above') return null;
  const later = livePeriods([terms.coin], terms.simulated, now()).filter(
    ({ kind, startsAt }) => kind === terms.kind && startsAt > terms.startsAt,
  );
  const open = await markets
    .model(db)
    .distinct('_id', { _id: { $in: later.map(upOrDownId) }, status: 'active', hidden: false });
  const next = later.find((period) => open.includes(upOrDownId(period)));
  return next ? { marketId: upOrDownId(next), startsAt: toIso(next.startsAt) } : null;
}

function presentReading(reading: Reading | null): PriceTermsView['sources'][number]['end'] {
  return reading && 'price' in reading
    ? { price: reading.price, minute: toIso(reading.minute) }
    : reading;
}

export async function readTerms(deps: Deps, marketId: string): Promise<PriceTermsView> {
  const { terms, figures, awaits } = accepted(
    (await priceMarkets.model(deps.db).findById(marketId).lean()) ?? NOT_A_PRICE_MARKET,
  );
  const { coin, kind, simulated } = terms;
  const [market, sources, next] = await Promise.all([
    currentMarket(deps, marketId),
    readSources(deps.db, [coin], simulated),
    nextInSeries(deps, terms),
  ]);
  return {
    coin,
    kind,
    startsAt: terms.kind === 'above' ? null : toIso(terms.startsAt),
    threshold: terms.kind === 'above' ? terms.threshold : null,
    endsAt: toIso(terms.endsAt),
    simulated,
    sources: sources.map(({ name, latest }, index) => {
      const own = at(figures, index);
      const [start, end] = [presentReading(own.start), presentReading(own.end)];
      return { name, latest, start, end, result: resultBy(terms, own) };
    }),
    needsOperator: awaits === null && statusOf(market, deps.now()) === 'closed',
    next,
  };
}

export async function readConsole(deps: Deps): Promise<PricesConsoleView> {
  const { priceCoins, priceSourceUrls } = deps.settings;
  const simulated = priceSourceUrls === null;
  const funds = await readHouse(deps);
  const poolSize = pricePoolSize(funds.poolSize);
  const state = stateOf({ ...funds, poolSize });
  return {
    simulated,
    sources: await readSources(deps.db, priceCoins, simulated),
    poolSize: toDecimal(poolSize),
    dailyStake: toDecimal(poolSize * BigInt(MARKETS_A_DAY * priceCoins.length)),
    house: state === 'empty' && (await awaitsPracticeStake(deps)) ? 'ready' : state,
  };
}
