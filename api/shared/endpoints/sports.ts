import { z } from 'zod';
import { MAX_LENGTH, MIN_BUY, MIN_LIQUIDITY } from '../limits.ts';
import { findLeague, leagueOf, LEAGUES_WANTED } from '../markets/leagues.ts';
import { FEED_STATES, GAME_STATUSES } from '../markets/sports.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  flag,
  micros,
  microsAtLeast,
  nothing,
  oneOf,
  outcomeIdOrName,
  paging,
  requestId,
  requiredText,
  resourceId,
  text,
  timestamp,
} from './fields.ts';
import { fundingEndpoints } from './funding.ts';
import { marketView } from './markets.ts';

const sport = text(MAX_LENGTH.id)
  .refine(findLeague, `must be a league's name or slug: ${LEAGUES_WANTED}`)
  .transform((name) => leagueOf(name).name);
const reason = requiredText(MAX_LENGTH.reason);

/** A team's colour as `#1d428a`, shaded for a contrast of 4.5 with a panel in each mode. */
const teamColors = z.object({ light: z.string(), dark: z.string() }).nullable();

export const leagueView = z.object({
  sport: z.string(),
  slug: z.string(),
  shortName: z.string(),
  /** Today's and coming games that have a market. */
  gameCount: z.number(),
});

export const gameView = z.object({
  id: z.string(),
  /** Its league's name. */
  sport: z.string(),
  /** As the source last said. Betting goes by `market`, which also closes by the clock. */
  status: z.enum(GAME_STATUSES),
  gameTime: timestamp,
  /** False while only the day is known. */
  timeKnown: z.boolean(),
  awayTeam: z.string(),
  homeTeam: z.string(),
  awayTeamAbbr: z.string(),
  homeTeamAbbr: z.string(),
  awayRecord: z.string().nullable(),
  homeRecord: z.string().nullable(),
  awayScore: z.number().nullable(),
  homeScore: z.number().nullable(),
  /** The part of a live game, such as `3rd quarter`. */
  period: z.string().nullable(),
  /** How it ended or stopped, if not in the usual way, such as `Overtime` or `Suspended`. */
  detail: z.string().nullable(),
  /** Which game of a double-header it is. */
  gameNumber: z.number().nullable(),
  awayColors: teamColors,
  homeColors: teamColors,
  /** A path on this site, once the crest has been fetched. */
  awayCrestUrl: z.string().nullable(),
  homeCrestUrl: z.string().nullable(),
  /** When a postponed game's market is void, unless the game has a new time by then. */
  voidAt: timestamp.nullable(),
  /** The teams are made up and the score is simulated. */
  demo: z.boolean(),
  /** These are null until the game opens. The outcomes are away, home and, in soccer, Draw. */
  awayTeamPrice: decimal.nullable(),
  homeTeamPrice: decimal.nullable(),
  drawPrice: decimal.nullable(),
  marketId: z.string().nullable(),
  market: marketView.nullable(),
});

export const feedHealthView = z.object({
  sport: z.string(),
  state: z.enum(FEED_STATES),
  /** What went wrong in the last attempt, if anything. */
  problems: z.array(z.string()),
  /** How many games the last attempt read. */
  games: z.number(),
  attemptedAt: timestamp.nullable(),
  succeededAt: timestamp.nullable(),
});

export const houseView = z.object({
  cash: decimal,
  /** What it put into the pools of games that are not resolved yet. */
  inPools: decimal,
  poolSize: decimal,
  cap: decimal,
  state: z.enum(['ready', 'empty', 'capped', 'limited']),
  message: z.string().nullable(),
  /** Games that have a line and start within seven days, but have no market. */
  waitingGames: z.number(),
  /** A USDC transfer to the deposit address with this memo funds the house. */
  depositMemo: z.string(),
});

export const sportsConsoleView = z.object({ feeds: z.array(feedHealthView), house: houseView });

const { input: usdcBet, output: betOrPending } = fundingEndpoints.placeUsdcBet;

export const sportsEndpoints = {
  listLeagues: endpoint({
    route: 'GET /api/sports/leagues',
    access: 'public',
    summary: 'The leagues on offer',
    input: nothing,
    output: z.array(leagueView),
  }),
  listGames: endpoint({
    route: 'GET /api/sports/games',
    access: 'public',
    summary: "Today's and coming games, soonest first; then past games, latest first",
    input: z.object({
      sport: sport.optional(),
      status: oneOf(GAME_STATUSES).optional(),
      /** Leaves out past games, and those with no market. */
      current: flag.default(false),
      ...paging,
    }),
    output: z.array(gameView),
    paged: true,
  }),
  getGame: endpoint({
    route: 'GET /api/sports/games/:id',
    access: 'public',
    summary: "One game, by its id or its market's",
    input: z.object({ id: resourceId }),
    output: gameView,
  }),
  placeSportsBet: endpoint({
    route: 'POST /api/sports/bets',
    access: 'user',
    summary: "Credit a USDC transfer, then buy a team's shares from cash",
    input: usdcBet.omit({ marketId: true, outcome: true, position: true }).extend({
      gameId: resourceId,
      /** A team's abbreviation or name, or in soccer `Draw`. */
      selection: outcomeIdOrName,
      /** Not believed: the chain says who sent the transfer. */
      userWalletAddress: text(MAX_LENGTH.id).nullish(),
    }),
    output: betOrPending,
    rateLimit: 'chain',
    inBlockedCountry: 'refused',
    repeat: 'harmless',
  }),
  sportsConsole: endpoint({
    route: 'GET /api/operator/sports',
    access: 'operator',
    summary: "The feed's health, and the house",
    input: nothing,
    output: sportsConsoleView,
  }),
  syncSports: endpoint({
    route: 'POST /api/operator/sports/sync',
    access: 'operator',
    summary: 'Read the scores feed now, and answer when done',
    input: z.object({ reason: text(MAX_LENGTH.reason).optional() }),
    output: sportsConsoleView,
    rateLimit: 'writes',
  }),
  setHouseTerms: endpoint({
    route: 'PUT /api/operator/sports/house',
    access: 'operator',
    summary: "Set the size of each new game's pool, and the cap on all pools together",
    input: z.object({ poolSize: microsAtLeast(MIN_LIQUIDITY), cap: micros, reason }),
    output: sportsConsoleView,
    rateLimit: 'writes',
  }),
  fundHouse: endpoint({
    route: 'POST /api/operator/sports/house/funds',
    access: 'operator',
    summary: "Move the operator's own cash to the house",
    input: z.object({ id: requestId, amount: microsAtLeast(MIN_BUY), reason }),
    output: sportsConsoleView,
    rateLimit: 'writes',
    repeat: 'ledger',
  }),
};
