import { outcomeIdOf } from '../../exchange/index.ts';
import { route, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { accepted, refuse, refuseField, type Refusal } from '../../shared/errors.ts';
import { at } from '../../shared/invariant.ts';
import { TEAM_SIDES } from '../../shared/markets/sports.ts';
import { answerTransferBet, type BetSubject } from '../deposits/index.ts';
import type { Deps } from '../deps.ts';
import { findGame, listGames, presentGames } from './scores/queries.ts';
import type { GameRow } from './scores/tables.ts';

const GAME_NOT_FOUND = refuse('not_found', 'Game not found');

function subjectOf(game: GameRow | null, selection: string): BetSubject | Refusal {
  if (!game) return GAME_NOT_FOUND;
  const { marketId, away, home } = game;
  const index = TEAM_SIDES.findIndex((side) =>
    [game[side].abbr, game[side].name].some(
      (name) => name.toLowerCase() === selection.toLowerCase(),
    ),
  );
  if (index < 0) return refuseField('selection', `selection must be ${away.abbr} or ${home.abbr}`);
  if (!marketId) return refuse('market_closed', 'This game is not open for betting.');
  return { marketId, outcome: outcomeIdOf(marketId, index), position: 'yes' };
}

export function gameRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.listGames, ({ input }) => listGames(deps, input)),

    route(endpoints.getGame, async ({ input }) => {
      const game = accepted((await findGame(deps.db, input.id)) ?? GAME_NOT_FOUND);
      return at(await presentGames(deps, [game]), 0);
    }),

    route(endpoints.placeSportsBet, async (call) => {
      const { gameId, selection } = call.input;
      return answerTransferBet(deps, call, subjectOf(await findGame(deps.db, gameId), selection));
    }),
  ];
}
