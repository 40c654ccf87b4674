import { route, type Route } from '../../http/route.ts';
import { readBalance } from '../../ledger/index.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { toDecimal } from '../../shared/money.ts';
import type { HouseAccountView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { readBusiness, readHouseTotals } from './books/business.ts';
import { exportHouseStatement } from './books/statement.ts';
import { getPayout, latestPayouts, payOutHouse } from './payouts.ts';
import { HOUSE_CASH, readSpending } from './spending.ts';
import type { Purpose } from './tables.ts';

async function describeHouse(deps: Deps): Promise<HouseAccountView> {
  async function spendingOn(purpose: Purpose): Promise<HouseAccountView['spending'][Purpose]> {
    const { limit, spentToday } = await readSpending(deps, purpose);
    return { limit: limit === null ? null : toDecimal(limit), spentToday: toDecimal(spentToday) };
  }
  return {
    ...(await readHouseTotals(deps)),
    cash: toDecimal(await readBalance(deps.db, HOUSE_CASH)),
    address: deps.settings.houseAddress,
    spending: {
      pools: await spendingOn('pools'),
      rewards: await spendingOn('rewards'),
      credits: await spendingOn('credits'),
    },
    withdrawals: await latestPayouts(deps),
  };
}

export function houseRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.house, () => describeHouse(deps)),
    route(
      endpoints.withdrawFromHouse,
      ({ user, input }) => payOutHouse(deps, user.id, input),
      ({ user, input }) => getPayout(deps, user.id, input.id),
    ),
    route(endpoints.business, ({ input }) => readBusiness(deps, input.range)),
    route(endpoints.houseStatement, ({ input }) => exportHouseStatement(deps, input.month)),
  ];
}
