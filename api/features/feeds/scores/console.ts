import { route, type Route } from '../../../http/route.ts';
import { endpoints } from '../../../shared/endpoints/index.ts';
import { invalidField } from '../../../shared/errors.ts';
import { toDecimal } from '../../../shared/money.ts';
import type { HouseView, SportsConsoleView } from '../../../shared/views.ts';
import { asOperator, logAction } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { ensureHouseUser } from '../../identity/index.ts';
import { feedHealth } from './health.ts';
import {
  awaitsPracticeStake,
  fundHouse,
  houseMemo,
  readHouse,
  setTerms,
  stateOf,
} from './house.ts';
import { dueToOpen } from './opening.ts';
import type { SportsSync } from './sync.ts';
import { games } from './tables.ts';

const MESSAGES = {
  ready: null,
  empty: 'The house is empty: it cannot fill another pool. No game opens until it is funded.',
  capped: 'The house is at its cap. No game opens until others are resolved or the cap is raised.',
  limited: "Another pool would pass the host's daily limit. Games open again after midnight UTC.",
  unstaked: 'In practice mode, the faucet funds the house when its first game opens.',
};

async function describeHouse(deps: Deps): Promise<HouseView> {
  const funds = await readHouse(deps);
  const state = stateOf(funds);
  const isUnstaked = state === 'empty' && (await awaitsPracticeStake(deps));
  return {
    cash: toDecimal(funds.cash),
    inPools: toDecimal(funds.inPools),
    poolSize: toDecimal(funds.poolSize),
    cap: toDecimal(funds.cap),
    state: isUnstaked ? 'ready' : state,
    message: MESSAGES[isUnstaked ? 'unstaked' : state],
    waitingGames: await games.model(deps.db).countDocuments(dueToOpen(deps)),
    depositMemo: await houseMemo(deps, 'house'),
  };
}

export function scoresConsoleRoutes(deps: Deps, sync: SportsSync): Route[] {
  const { ledger } = deps;
  const describe = async (): Promise<SportsConsoleView> => ({
    feeds: await feedHealth(deps),
    house: await describeHouse(deps),
  });

  return [
    route(endpoints.sportsConsole, describe),

    route(endpoints.syncSports, async ({ user, input }) => {
      const reason = input.reason || 'Asked for the latest games and scores.';
      const action = { action: 'sync_sports', target: null, reason };
      await ledger.submit(logAction(user.id, action));
      await sync.readFeed();
      return describe();
    }),

    route(endpoints.setHouseTerms, async ({ user, input: { reason, ...terms } }) => {
      const limit = deps.settings.houseLimits.pools;
      if (limit !== null && terms.poolSize > limit) {
        const message = `The host lets at most $${toDecimal(limit)} go into pools in a day.`;
        throw invalidField('poolSize', message);
      }
      const figures = `Pools of $${toDecimal(terms.poolSize)}, capped at $${toDecimal(terms.cap)}`;
      const action = { action: 'set_house_terms', target: null, reason: `${figures}: ${reason}` };
      await ledger.submit(asOperator(user.id, action, setTerms(terms)));
      await sync.openGames();
      return describe();
    }),

    route(
      endpoints.fundHouse,
      async ({ user, input: { id, amount, reason } }) => {
        await ensureHouseUser(deps);
        const action = {
          action: 'fund_house',
          target: null,
          reason: `$${toDecimal(amount)}: ${reason}`,
        };
        await ledger.submit(asOperator(user.id, action, fundHouse(user.id, id, amount)));
        await sync.openGames();
        return describe();
      },
      describe,
    ),
  ];
}
