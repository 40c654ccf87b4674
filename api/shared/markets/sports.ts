import type { Resolver } from './resolvers.ts';

/** A league's name, such as `NFL`. See `leagues.ts`. */
export type Sport = string;

export const GAME_STATUSES = ['scheduled', 'live', 'final', 'postponed', 'cancelled'] as const;
export type GameStatus = (typeof GAME_STATUSES)[number];

/** In the order of a game's outcomes. */
export const TEAM_SIDES = ['away', 'home'] as const;
export type TeamSide = (typeof TEAM_SIDES)[number];

/** In soccer, the outcome that follows the teams. */
export const DRAW = 'Draw';

export const FEED_STATES = ['off', 'unread', 'ok', 'empty', 'broken', 'unreachable'] as const;
export type FeedState = (typeof FEED_STATES)[number];

/** The resolver of every game's market, and of no other. */
export const SCORES_FEED = 'feed' satisfies Resolver;

export const isGame = ({ resolver }: { resolver: Resolver }): boolean => resolver === SCORES_FEED;
