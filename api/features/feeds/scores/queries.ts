import type { Connection, QueryFilter } from 'mongoose';
import type { z } from 'zod';
import { markets } from '../../../exchange/index.ts';
import type { Page } from '../../../http/route.ts';
import { findPage } from '../../../platform/db/paging.ts';
import type { endpoints } from '../../../shared/endpoints/index.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { leagueOf, LEAGUES } from '../../../shared/markets/leagues.ts';
import { HOUR, toIso, type Time } from '../../../shared/time.ts';
import type { GameView, LeagueView, MarketView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { presentMarkets } from '../../markets/index.ts';
import { readableColors } from './colors.ts';
import { crestUrls, logosIn } from './crests/store.ts';
import { games, type GameRow } from './tables.ts';

/** A game counts as past this long after its kick-off. */
const CURRENT_FOR = 12 * HOUR;
const PAST = 'past.';

/** Today's and coming games that have a market. */
export function currentGames(now: Time): QueryFilter<GameRow> {
  return { kickoff: { $gte: now - CURRENT_FOR }, marketId: { $ne: null } };
}

function present(game: GameRow, market: MarketView | null, crests: Map<string, string>): GameView {
  const { away, home, score, playBy } = game;
  return {
    id: game._id,
    sport: game.sport,
    status: game.status,
    gameTime: toIso(game.kickoff),
    timeKnown: game.timeKnown,
    awayTeam: away.name,
    homeTeam: home.name,
    awayTeamAbbr: away.abbr,
    homeTeamAbbr: home.abbr,
    awayRecord: away.record,
    homeRecord: home.record,
    awayScore: score?.away ?? null,
    homeScore: score?.home ?? null,
    period: game.period,
    detail: game.detail ?? null,
    gameNumber: game.gameNumber ?? null,
    awayColors: readableColors(away.colors),
    homeColors: readableColors(home.colors),
    awayCrestUrl: crests.get(away.logo ?? '') ?? null,
    homeCrestUrl: crests.get(home.logo ?? '') ?? null,
    voidAt: game.status === 'postponed' && playBy !== null ? toIso(playBy) : null,
    demo: game.source === 'demo',
    awayTeamPrice: market?.outcomes[0]?.probability ?? null,
    homeTeamPrice: market?.outcomes[1]?.probability ?? null,
    drawPrice: market?.outcomes[2]?.probability ?? null,
    marketId: game.marketId,
    market,
  };
}

export async function presentGames(deps: Deps, rows: GameRow[]): Promise<GameView[]> {
  const ids = rows.flatMap(({ marketId }) => marketId ?? []);
  const found = await markets
    .model(deps.db)
    .find({ _id: { $in: ids } })
    .lean();
  const byId = new Map((await presentMarkets(deps, found)).map((market) => [market.id, market]));
  const crests = await crestUrls(deps.db, logosIn(rows));
  return rows.map((game) => present(game, byId.get(game.marketId ?? '') ?? null, crests));
}

export function findGame(db: Connection, id: string): Promise<GameRow | null> {
  return games
    .model(db)
    .findOne({ $or: [{ _id: id }, { marketId: id }] })
    .lean();
}

type GamesQuery = z.output<typeof endpoints.listGames.input>;

/** Two runs, so that no number of old games can push a coming one off the first page. */
async function findGames({ db, now }: Deps, query: GamesQuery): Promise<Page<GameRow[]>> {
  const { sport, status, current, limit, cursor } = query;
  const since = now() - CURRENT_FOR;
  const filter = {
    ...(sport && { sport }),
    ...(status && { status }),
    ...(current && { marketId: { $ne: null } }),
  };
  const run = (direction: 1 | -1, limit: number, cursor?: string): Promise<Page<GameRow[]>> => {
    const kickoff = direction === 1 ? { $gte: since } : { $lt: since };
    const order = { by: 'kickoff', direction } as const;
    return findPage(games.model(db), { ...filter, kickoff }, order, { limit, cursor });
  };

  const pastCursor = cursor?.startsWith(PAST) ? cursor.slice(PAST.length) : undefined;
  const coming =
    pastCursor === undefined ? await run(1, limit, cursor) : { items: [], nextCursor: undefined };
  if (current || coming.nextCursor) return coming;

  const room = limit - coming.items.length;
  const past = await run(-1, Math.max(room, 1), pastCursor);
  if (room === 0) return { ...coming, nextCursor: past.items.length > 0 ? PAST : undefined };
  return {
    items: [...coming.items, ...past.items],
    nextCursor: past.nextCursor && PAST + past.nextCursor,
  };
}

export async function listGames(deps: Deps, query: GamesQuery): Promise<Page<GameView[]>> {
  const { items, nextCursor } = await findGames(deps, query);
  const views = await presentGames(deps, items);
  return { items: views.filter(({ market }) => !market?.hidden), nextCursor };
}

/** The host's leagues in the host's order, then any other that has a game to show. */
export async function listLeagues({ db, now, settings }: Deps): Promise<LeagueView[]> {
  const current = await games.model(db).find(currentGames(now()), 'sport marketId').lean();
  const ids = current.flatMap(({ marketId }) => marketId ?? []);
  const hidden = await markets.model(db).distinct('_id', { _id: { $in: ids }, hidden: true });
  const shown = current.filter(({ marketId }) => !hidden.includes(marketId ?? ''));
  const bySport = groupBy(shown, ({ sport }) => sport);
  const listed = LEAGUES.map(({ name }) => name).filter((name) => bySport.has(name));
  return [...new Set([...settings.leagues, ...listed, ...bySport.keys()])].map((sport) => {
    const { slug, shortName } = leagueOf(sport);
    return { sport, slug, shortName, gameCount: bySport.get(sport)?.length ?? 0 };
  });
}
