import type { QueryFilter } from 'mongoose';
import { transitions, type ExchangeCommand } from '../../../exchange/index.ts';
import { rowKey } from '../../../ledger/index.ts';
import type { HouseLimits } from '../../../platform/config/settings.ts';
import { SCORES_FEED } from '../../../shared/markets/sports.ts';
import { ONE, type Micros } from '../../../shared/money.ts';
import { WEEK, type Time } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { FEE_RATE_ROW, openingFeeTerms } from '../../fees/index.ts';
import { countSpending, spendable, spendingNeeds } from '../../house/index.ts';
import { ensureHouseUser, HOUSE_ID } from '../../identity/index.ts';
import { marketIdFor, matchup } from './games.ts';
import { readHouse, stakeFromFaucet, stateOf, withDefaults } from './house.ts';
import { games, house, type GameRow } from './tables.ts';

const OPENINGS_AT_ONCE = 500;

const RULES = [
  "The winner's shares pay $1, overtime included. In a tie, each team's shares pay 50¢.",
  'Betting closes at kick-off, or sooner if the game is reported to have begun.',
  'If the game is cancelled, or does not start within a week of its first time, the market is void and shares pay their price by the last betting line.',
  'The final score proposes the result, which holders can dispute for up to an hour.',
].join('\n\n');

function wordingOf(game: GameRow): { title: string; description: string; rules: string } {
  const { sport, away, home } = game;
  const meeting = `${away.name} (${away.abbr}) at ${home.name} (${home.abbr})`;
  if (game.source !== 'demo') {
    return { title: matchup(game), description: `${sport}: ${meeting}. Who wins?`, rules: RULES };
  }
  const description = `A demo of ${sport}: ${meeting}. The teams are made up, and the score is simulated.`;
  return { title: `${matchup(game)} (demo)`, description, rules: RULES };
}

/** Without a line a game stays shut, since opening a mismatch at even gives the pool away. */
export function dueToOpen(now: Time): QueryFilter<GameRow> {
  return {
    status: 'scheduled',
    kickoff: { $gt: now, $lte: now + WEEK },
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
      if (game?.status !== 'scheduled' || game.marketId || game.homeChance === null) return false;
      const { poolSize, cap, staked } = withDefaults(draft.get(house, HOUSE_ID));
      if (staked - returned + poolSize > cap) return false;
      if (poolSize > spendable(draft, limits, 'pools')) return false;

      const { kickoff, homeChance, away, home } = game;
      const prices = [ONE - homeChance, homeChance];
      const feeTerms = openingFeeTerms(draft);
      const refusal = transitions.open(
        draft,
        { id, providerId: HOUSE_ID, closesAt: kickoff, liquidity: poolSize, prices, feeTerms },
        {
          ...wordingOf(game),
          category: 'sports',
          outcomeNames: [away.name, home.name],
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
  const { db, ledger, now, settings } = deps;
  const due = await games
    .model(db)
    .find({ ...dueToOpen(now()), ...among }, { _id: 1 })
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
