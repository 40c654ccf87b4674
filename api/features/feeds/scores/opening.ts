import type { QueryFilter } from 'mongoose';
import type { ExchangeCommand } from '../../../exchange/index.ts';
import { rowKey } from '../../../ledger/index.ts';
import { leagueOf } from '../../../shared/markets/leagues.ts';
import { SCORES_FEED } from '../../../shared/markets/sports.ts';
import { spellTag } from '../../../shared/markets/tags.ts';
import { WEEK } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { housePoolNeeds, openHousePool, prepareFunding, type Funding } from '../pools.ts';
import { hasDraw, rulesOf } from './disciplines.ts';
import { marketIdFor, matchup, outcomeNamesOf, pricesOf } from './games.ts';
import { games, type GameRow } from './tables.ts';

const OPENINGS_AT_ONCE = 500;

function wordingOf(game: GameRow): { title: string; description: string; rules: string } {
  const { sport, away, home } = game;
  const meeting = `${away.name} (${away.abbr}) at ${home.name} (${home.abbr})`;
  const rules = rulesOf(sport);
  if (game.source !== 'demo') {
    const question = hasDraw(sport) ? 'Who wins in 90 minutes, or is it a draw?' : 'Who wins?';
    return { title: matchup(game), description: `${sport}: ${meeting}. ${question}`, rules };
  }
  const description = `A demo of ${sport}: ${meeting}. The teams are made up, and the score is simulated.`;
  return { title: `${matchup(game)} (demo)`, description, rules };
}

function tagsOf({ sport }: GameRow): string[] {
  const { name, discipline } = leagueOf(sport);
  return [name.replace('.', ' '), discipline].map(spellTag);
}

/** Without a line a game stays shut, since opening a mismatch at even gives the pool away. */
export function dueToOpen({ now, settings }: Pick<Deps, 'now' | 'settings'>): QueryFilter<GameRow> {
  return {
    // The line of a league that the host has dropped is no longer kept up.
    $or: [{ source: { $ne: 'feed' } }, { sport: { $in: settings.leagues } }],
    status: 'scheduled',
    kickoff: { $gt: now(), $lte: now() + WEEK },
    timeKnown: true,
    started: false,
    homeChance: { $ne: null },
    feedLine: { $ne: 'withdrawn' },
    marketId: null,
  };
}

function openGame(gameId: string, funding: Funding): ExchangeCommand<boolean> {
  const id = marketIdFor(gameId);
  return {
    kind: 'open_game',
    needs: housePoolNeeds(id, [rowKey(games, gameId)]),
    decide(draft) {
      const game = draft.get(games, gameId);
      const prices = game && pricesOf(game);
      if (game?.status !== 'scheduled' || game.marketId || !prices) return false;

      const { kickoff } = game;
      const opened = openHousePool(
        draft,
        funding,
        { id, closesAt: kickoff, prices },
        {
          ...wordingOf(game),
          category: 'sports',
          tags: tagsOf(game),
          outcomeNames: outcomeNamesOf(game),
          resolver: SCORES_FEED,
        },
      );
      if (opened) draft.update(games, gameId, { marketId: id, playBy: kickoff + WEEK });
      return opened;
    },
  };
}

/** Opens the soonest games first, for as long as the house can. Answers with how many it opened. */
export async function openDueGames(deps: Deps, among: QueryFilter<GameRow> = {}): Promise<number> {
  const { db, ledger } = deps;
  const due = await games
    .model(db)
    .find({ ...dueToOpen(deps), ...among }, { _id: 1 })
    .sort({ kickoff: 1, _id: 1 })
    .limit(OPENINGS_AT_ONCE)
    .lean();
  if (due.length === 0) return 0;

  const funding = await prepareFunding(deps);
  if (!funding) return 0;
  const opened = await Promise.all(due.map(({ _id }) => ledger.submit(openGame(_id, funding))));
  return opened.filter(Boolean).length;
}
