import { route, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { toDecimal } from '../../shared/money.ts';
import { readUsdc, relay } from '../../solana/index.ts';
import { requireCluster } from '../deposits/index.ts';
import type { Deps } from '../deps.ts';
import { onBehalfOfCaller } from '../node-budget.ts';
import { freezeChecker } from '../withdrawals/index.ts';
import { listOtherTokens } from './addresses/other-tokens.ts';

export function chainRoutes(deps: Deps): Route[] {
  const { chain } = deps;
  const isFrozen = freezeChecker(deps);
  return [
    route(endpoints.solanaConfig, async (call) => ({
      cluster: chain.cluster,
      usdcMint: chain.usdcMint,
      platformDepositAddresses: { [chain.cluster]: chain.depositAddress },
      ...((await isFrozen(() => onBehalfOfCaller(deps, call))) && {
        treasuryFrozen: true as const,
      }),
    })),

    route(endpoints.usdcBalance, async ({ input, ...call }) => {
      requireCluster(chain, input.cluster);
      const asCaller = await onBehalfOfCaller(deps, call);
      const { amount } = await readUsdc(asCaller.chain, input.walletAddress);
      return { balance: toDecimal(amount) };
    }),

    route(endpoints.listOtherTokens, ({ input }) => listOtherTokens(deps.db, input)),

    route(endpoints.relayRpc, async ({ input: { id = null, method, params }, ...call }) => {
      const asCaller = await onBehalfOfCaller(deps, call);
      return { jsonrpc: '2.0' as const, id, ...(await relay(asCaller.chain, { method, params })) };
    }),
  ];
}
