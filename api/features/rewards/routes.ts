import { publicOrigin } from '../../http/origin.ts';
import { route, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { toDecimal } from '../../shared/money.ts';
import { asOperator } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { setDailyReward } from './makers/budgets.ts';
import { presentConsole, presentRewards } from './present.ts';
import { setReferralShare } from './referrals/commands.ts';

export function rewardRoutes(deps: Deps): Route[] {
  const { ledger, settings } = deps;
  return [
    route(endpoints.rewards, ({ user, ctx }) =>
      presentRewards(deps, user?.id, publicOrigin(ctx, settings.publicUrl)),
    ),

    route(endpoints.rewardsConsole, () => presentConsole(deps)),

    route(endpoints.setDailyReward, async ({ user, input: { marketId, dailyReward, reason } }) => {
      const action = { action: 'set_daily_reward', target: marketId, amount: dailyReward, reason };
      const command = setDailyReward(marketId, dailyReward, settings.houseLimits);
      await ledger.submit(asOperator(user.id, action, command));
      return presentConsole(deps);
    }),

    route(endpoints.setReferralShare, async ({ user, input: { share, reason } }) => {
      const action = {
        action: 'set_referral_share',
        target: null,
        reason: `A share of ${toDecimal(share)}: ${reason}`,
      };
      await ledger.submit(asOperator(user.id, action, setReferralShare(share)));
      return presentConsole(deps);
    }),
  ];
}
