import { route, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { toDecimal } from '../../shared/money.ts';
import { asOperator } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { ensureHouseUser } from '../identity/index.ts';
import { setFeeRate } from './rate.ts';

export function feeRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.setFees, async ({ user, input }) => {
      const rate = toDecimal(input.rate);
      await ensureHouseUser(deps);
      const action = {
        action: 'set_fee_rate',
        target: null,
        reason: `A rate of ${rate}: ${input.reason}`,
      };
      await deps.ledger.submit(asOperator(user.id, action, setFeeRate(input.rate)));
      return { rate };
    }),
  ];
}
