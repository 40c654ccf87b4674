import type { Connection } from 'mongoose';
import { creatorOf, describeOutcome, holdings, marketsOf } from '../../../exchange/index.ts';
import { HunchError } from '../../../shared/errors.ts';
import { withRetired } from '../../../shared/markets/categories.ts';
import { PERIODS, type Period } from '../../../shared/markets/leaderboard.ts';
import { toDecimal } from '../../../shared/money.ts';
import { toIso } from '../../../shared/time.ts';
import type { ProfileView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { findUserByHandle, HOUSE_ID, optedOutAccounts } from '../../identity/index.ts';
import { storedCategories } from '../../markets/index.ts';
import { boardOf } from './periods.ts';
import { figuresOf, rankOf } from './ranking.ts';
import { totals } from './tables.ts';
import { totalId } from './totals.ts';

const MAX_RESULTS = 20;

async function latestResults(db: Connection, accountId: string): Promise<ProfileView['results']> {
  const settled = await holdings
    .model(db)
    .find({ accountId, status: 'settled' })
    .sort('-settledAt -_id')
    .limit(MAX_RESULTS)
    .lean();
  const marketOf = await marketsOf(db, settled);
  return settled.flatMap(({ _id, marketId, outcome, position, spent, returned, settledAt }) => {
    const market = marketOf(marketId);
    if (market.hidden || creatorOf(market) === accountId || settledAt === null) return [];
    return {
      id: _id,
      market: { id: marketId, title: market.title, outcomeCount: market.prices.length },
      outcome: describeOutcome(market, outcome),
      position,
      cost: toDecimal(spent),
      profit: toDecimal(returned - spent),
      settledAt: toIso(settledAt),
    };
  });
}

/** One who has opted out cannot be told from one who does not exist. */
export async function readProfile({ db, now }: Deps, handle: string): Promise<ProfileView> {
  const user = await findUserByHandle(db, handle);
  if (!user || user.optedOut || user.id === HOUSE_ID) {
    throw new HunchError('not_found', 'Profile not found');
  }

  const time = now();
  const categories = withRetired(await storedCategories(db));
  const boards = [
    ...PERIODS.map((period) => boardOf(period, time)),
    ...categories.map(({ slug }) => boardOf('all', time, slug)),
  ];
  const [rows, optedOut, results] = await Promise.all([
    totals(db)
      .find({ _id: { $in: boards.map((board) => totalId(board, user.id)) } })
      .sort('-profit')
      .lean(),
    optedOutAccounts(db),
    latestResults(db, user.id),
  ]);

  async function resultsIn(period: Period): Promise<ProfileView['periods'][Period]> {
    const total = rows.find(({ board }) => board === boardOf(period, time));
    return { rank: total ? await rankOf(db, total, optedOut) : null, ...figuresOf(total) };
  }
  return {
    handle: user.handle,
    demo: user.demo,
    joinedAt: user.createdAt.toISOString(),
    periods: {
      week: await resultsIn('week'),
      month: await resultsIn('month'),
      all: await resultsIn('all'),
    },
    categories: rows.flatMap((total) => {
      const category = categories.find(({ slug }) => total.board === boardOf('all', time, slug));
      return category ? { slug: category.slug, ...figuresOf(total) } : [];
    }),
    results,
  };
}
