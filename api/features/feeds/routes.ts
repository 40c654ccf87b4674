import { outcomeIdOf } from '../../exchange/index.ts';
import { route, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { accepted, refuse, refuseField, type Refusal } from '../../shared/errors.ts';
import { at } from '../../shared/invariant.ts';
import { DRAW } from '../../shared/markets/sports.ts';
import { answerTransferBet, type BetSubject } from '../deposits/index.ts';
import type { Deps } from '../deps.ts';
import { hasDraw } from './scores/disciplines.ts';
import { outcomeNamesOf } from './scores/games.ts';
import { findGame, listGames, listLeagues, presentGames } from './scores/queries.ts';
import type { GameRow } from './scores/tables.ts';

const GAME_NOT_FOUND = refuse('not_found', 'Game not found');

function subjectOf(game: GameRow | null, selection: string): BetSubject | Refusal {
  if (!game) return GAME_NOT_FOUND;
  const { marketId, away, home } = game;
  const codes = hasDraw(game.sport) ? [away.abbr, home.abbr, DRAW] : [away.abbr, home.abbr];
  const index = outcomeNamesOf(game).findIndex((name, outcome) =>
    [name, at(codes, outcome)].some((each) => each.toLowerCase() === selection.toLowerCase()),
  );
  if (index < 0) return refuseField('selection', `selection must be ${codes.join(' or ')}`);
  if (!marketId) return refuse('market_closed', 'This game is not open for betting.');
  return { marketId, outcome: outcomeIdOf(marketId, index), position: 'yes' };
}

export function gameRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.listLeagues, () => listLeagues(deps)),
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
