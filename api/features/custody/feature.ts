import { route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import type { Deps, Feature } from '../deps.ts';
import { expectDeposit } from './addresses.ts';

/** Which wallets are Hunch's own besides the treasury, and what the books say that each holds. */
export function custodyFeature(deps: Deps): Feature {
  return {
    routes: [
      route(endpoints.depositAddress, async ({ user }) => ({
        address: await expectDeposit(deps, user.id),
      })),
    ],
  };
}
