import type { Context } from 'koa';
import { route, type Caller, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { HunchError, type Refusal } from '../../shared/errors.ts';
import { toDecimal } from '../../shared/money.ts';
import type { BetView, WithdrawalView } from '../../shared/views.ts';
import { readUsdc, relay, type Chain } from '../../solana/index.ts';
import type { Deps } from '../deps.ts';
import { placeTransferBet, type BetSubject, type TransferBet } from './bets.ts';
import { acknowledgeDeposit, claimTransfer } from './deposits.ts';
import { withRecords } from './records.ts';
import { readReserves } from './reserves.ts';
import { delayExplainer, freezeChecker } from './treasury-health.ts';
import { onBehalfOfAccount, onBehalfOfCaller } from './visitors.ts';
import { cancelWithdrawal, getWithdrawal, listWithdrawals, withdraw } from './withdrawals.ts';

/** The deployment chooses the cluster. A call may name it, and may name no other. */
function requireCluster(chain: Chain, named: string | undefined): void {
  if (!named || named.toLowerCase() === chain.cluster) return;
  throw new HunchError('wrong_cluster', `No platform deposit address configured for ${named}`);
}

function pending(ctx: Context): { status: 'pending' } {
  ctx.status = 202;
  return { status: 'pending' };
}

/** The whole of any route that takes a bet paid by a transfer. */
export async function answerTransferBet(
  deps: Deps,
  { user, input, ctx }: { user: Caller; input: TransferBet & { cluster?: string }; ctx: Context },
  subject: BetSubject | Refusal,
): Promise<BetView | { status: 'pending' }> {
  requireCluster(deps.chain, input.cluster);
  const asCaller = onBehalfOfAccount(deps, user.id);
  return (await placeTransferBet(asCaller, user.id, input, subject)) ?? pending(ctx);
}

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

    route(endpoints.relayRpc, async ({ input: { id = null, method, params }, ...call }) => {
      const asCaller = await onBehalfOfCaller(deps, call);
      return { jsonrpc: '2.0' as const, id, ...(await relay(asCaller.chain, { method, params })) };
    }),
  ];
}

export function moneyRoutes(deps: Deps): Route[] {
  const explained = async (view: WithdrawalView): Promise<WithdrawalView> =>
    (await delayExplainer(deps.db))(view);

  return [
    route(endpoints.reportDeposit, async ({ user, input, ctx }) => {
      requireCluster(deps.chain, input.cluster);
      const asCaller = onBehalfOfAccount(deps, user.id);
      const deposit = await claimTransfer(withRecords(asCaller), user.id, input.txSignature);
      return deposit ? deps.ledger.submit(acknowledgeDeposit(user.id, deposit)) : pending(ctx);
    }),

    route(endpoints.placeUsdcBet, (call) => answerTransferBet(deps, call, call.input)),

    route(endpoints.withdraw, ({ user, input }) => withdraw(deps, user.id, input).then(explained)),
    route(endpoints.getWithdrawal, ({ user, input }) =>
      getWithdrawal(deps, user.id, input.id).then(explained),
    ),
    route(endpoints.listWithdrawals, async ({ user, input }) => {
      const page = await listWithdrawals(deps, user.id, input);
      return { ...page, items: page.items.map(await delayExplainer(deps.db)) };
    }),
    route(endpoints.cancelWithdrawal, ({ user, input }) =>
      cancelWithdrawal(deps, user.id, input.id),
    ),

    route(endpoints.reserves, async (call) => {
      const asCaller = await onBehalfOfCaller(deps, call);
      const { onChain, owed, ledgerHead, slot } = await readReserves(asCaller);
      return { onChain: toDecimal(onChain), owed: toDecimal(owed), ledgerHead, slot };
    }),
  ];
}
