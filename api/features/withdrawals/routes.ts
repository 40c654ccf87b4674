import { route, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import type { WithdrawalView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { requireFirstFactor } from '../identity/index.ts';
import { cancelWithdrawal, getWithdrawal, listWithdrawals, withdraw } from './requests.ts';
import { delayExplainer } from './treasury-health.ts';

export function withdrawalRoutes(deps: Deps): Route[] {
  const explained = async (view: WithdrawalView): Promise<WithdrawalView> =>
    (await delayExplainer(deps.db))(view);

  const read = (accountId: string, id: string): Promise<WithdrawalView> =>
    getWithdrawal(deps, accountId, id).then(explained);

  return [
    route(
      endpoints.withdraw,
      async (call) => {
        const { id, walletAddress, amount, maxAccountFee } = call.input;
        const { requireSecondFactor } = await requireFirstFactor(deps, call);
        const request = { id, walletAddress, amount, maxAccountFee, requireSecondFactor };
        return withdraw(deps, call.user.id, request).then(explained);
      },
      ({ user, input }) => read(user.id, input.id),
    ),
    route(endpoints.getWithdrawal, ({ user, input }) => read(user.id, input.id)),
    route(endpoints.listWithdrawals, async ({ user, input }) => {
      const page = await listWithdrawals(deps, user.id, input);
      return { ...page, items: page.items.map(await delayExplainer(deps.db)) };
    }),
    route(endpoints.cancelWithdrawal, ({ user, input }) =>
      cancelWithdrawal(deps, user.id, input.id),
    ),
  ];
}
