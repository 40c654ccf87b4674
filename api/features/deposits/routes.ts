import type { Context } from 'koa';
import { route, type Caller, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { HunchError, type Refusal } from '../../shared/errors.ts';
import type { BetView } from '../../shared/views.ts';
import type { Chain } from '../../solana/index.ts';
import type { Deps } from '../deps.ts';
import { onBehalfOfAccount } from '../node-budget.ts';
import { placeTransferBet, type BetSubject, type TransferBet } from './bets.ts';
import { acknowledgeDeposit, claimTransfer } from './commands.ts';
import { withDepositRecords } from './records.ts';

/** The deployment chooses the cluster. A call may name it, and may name no other. */
export function requireCluster(chain: Chain, named: string | undefined): void {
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

export function depositRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.reportDeposit, async ({ user, input, ctx }) => {
      requireCluster(deps.chain, input.cluster);
      const asCaller = onBehalfOfAccount(deps, user.id);
      const deposit = await claimTransfer(withDepositRecords(asCaller), user.id, input.txSignature);
      return deposit ? deps.ledger.submit(acknowledgeDeposit(user.id, deposit)) : pending(ctx);
    }),

    route(endpoints.placeUsdcBet, (call) => answerTransferBet(deps, call, call.input)),
  ];
}
