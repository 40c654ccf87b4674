import type { QueryFilter } from 'mongoose';
import { transitions, type ExchangeCommand } from '../../../exchange/index.ts';
import { rowKey } from '../../../ledger/index.ts';
import type { HouseLimits } from '../../../platform/config/settings.ts';
import { leagueOf } from '../../../shared/markets/leagues.ts';
import { SCORES_FEED } from '../../../shared/markets/sports.ts';
import { spellTag } from '../../../shared/markets/tags.ts';
import { type Micros } from '../../../shared/money.ts';
import { WEEK } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { FEE_RATE_ROW, openingFeeTerms } from '../../fees/index.ts';
import { countSpending, spendable, spendingNeeds } from '../../house/index.ts';
import { ensureHouseUser, HOUSE_ID } from '../../identity/index.ts';
import { hasDraw, rulesOf } from './disciplines.ts';
import { marketIdFor, matchup, outcomeNamesOf, pricesOf } from './games.ts';
import { readHouse, stakeFromFaucet, stateOf, withDefaults } from './house.ts';
import { games, house, type GameRow } from './tables.ts';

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
    marketId: null,
  };
}

/** `returned` is how much of all that the house has staked is known to be out of pools again. */
function openGame(gameId: string, returned: Micros, limits: HouseLimits): ExchangeCommand<boolean> {
  const id = marketIdFor(gameId);
  const { balances, rows } = spendingNeeds('pools');
  return {
    kind: 'open_game',
    needs: {
      balances,
      markets: [id],
      rows: [...rows, rowKey(games, gameId), rowKey(house, HOUSE_ID), FEE_RATE_ROW],
    },
    decide(draft) {
      const game = draft.get(games, gameId);
      const prices = game && pricesOf(game);
      if (game?.status !== 'scheduled' || game.marketId || !prices) return false;
      const { poolSize, cap, staked } = withDefaults(draft.get(house, HOUSE_ID));
      if (staked - returned + poolSize > cap) return false;
      if (poolSize > spendable(draft, limits, 'pools')) return false;

      const { kickoff } = game;
      const feeTerms = openingFeeTerms(draft);
      const refusal = transitions.open(
        draft,
        { id, providerId: HOUSE_ID, closesAt: kickoff, liquidity: poolSize, prices, feeTerms },
        {
          ...wordingOf(game),
          category: 'sports',
          tags: tagsOf(game),
          outcomeNames: outcomeNamesOf(game),
          resolver: SCORES_FEED,
        },
      );
      if (refusal) return false;
      draft.update(games, gameId, { marketId: id, playBy: kickoff + WEEK });
      draft.update(house, HOUSE_ID, { staked: staked + poolSize });
      countSpending(draft, 'pools', poolSize);
      return true;
    },
  };
}

/** Opens the soonest games first, for as long as the house can. Answers with how many it opened. */
export async function openDueGames(deps: Deps, among: QueryFilter<GameRow> = {}): Promise<number> {
  const { db, ledger, settings } = deps;
  const due = await games
    .model(db)
    .find({ ...dueToOpen(deps), ...among }, { _id: 1 })
    .sort({ kickoff: 1, _id: 1 })
    .limit(OPENINGS_AT_ONCE)
    .lean();
  if (due.length === 0) return 0;

  await ensureHouseUser(deps);
  await stakeFromFaucet(deps);
  const funds = await readHouse(deps);
  if (stateOf(funds) !== 'ready') return 0;
  const returned = funds.staked - funds.inPools;
  const opened = await Promise.all(
    due.map(({ _id }) => ledger.submit(openGame(_id, returned, settings.houseLimits))),
  );
  return opened.filter(Boolean).length;
}
