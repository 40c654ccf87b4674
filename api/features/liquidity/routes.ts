import { route, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { invariant } from '../../shared/invariant.ts';
import { toIso } from '../../shared/time.ts';
import type { PoolView } from '../../shared/views.ts';
import { requireMayTrade } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { findPool } from '../portfolio/index.ts';
import { addLiquidity, withdrawLiquidity } from './commands.ts';

export function liquidityRoutes(deps: Deps): Route[] {
  const { ledger, settings } = deps;

  async function provisionOf(accountId: string, marketId = ''): Promise<PoolView> {
    const provision = await findPool(deps, accountId, marketId);
    invariant(provision, 'the account has provided for this market');
    return provision;
  }

  return [
    route(endpoints.getProvision, async ({ user, input }) => ({
      provision: await findPool(deps, user.id, input.marketId),
    })),

    route(
      endpoints.addLiquidity,
      async ({ user, input }) => {
        await ledger.submit(addLiquidity(user.id, input));
        return provisionOf(user.id, input.marketId);
      },
      ({ user, input }) => provisionOf(user.id, input.marketId),
    ),

    route(
      endpoints.withdrawLiquidity,
      async ({ user, input }) => {
        // What leaves early is partly a position, which an operator may not hold.
        await requireMayTrade(deps, user.id);
        const noticeMs = settings.liquidityNoticeSeconds * 1_000;
        const leavesAt = await ledger.submit(withdrawLiquidity(user.id, input, noticeMs));
        return { ...(await provisionOf(user.id, input.marketId)), leavesAt: toIso(leavesAt) };
      },
      ({ user, input }) => provisionOf(user.id, input.marketId),
    ),
  ];
}
