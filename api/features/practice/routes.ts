import { route, type Route } from '../../http/route.ts';
import { newId } from '../../platform/ids.ts';
import { depositMemo } from '../../shared/custody/clusters.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { DEFAULT_FAUCET_AMOUNT } from '../../shared/limits.ts';
import { toDecimal } from '../../shared/money.ts';
import { readUsdc } from '../../solana/index.ts';
import type { Deps } from '../deps.ts';
import { getUser } from '../identity/index.ts';
import { beginPurchase } from '../onramp/index.ts';
import { deliverPurchase } from './purchase.ts';

/** None on a real cluster. */
export function faucetRoutes(deps: Deps): Route[] {
  const { chain, db } = deps;
  const { practice } = chain;
  if (!practice) return [];
  return [
    route(
      endpoints.faucet,
      async ({ input: { walletAddress, amount = DEFAULT_FAUCET_AMOUNT } }) => {
        const txSignature = await practice.fund(walletAddress, amount);
        const balance = await readUsdc(chain, walletAddress);
        return { amount: toDecimal(amount), balance: toDecimal(balance.amount), txSignature };
      },
    ),
    route(endpoints.practicePurchase, async ({ user, input: { amount } }) => {
      const to = await beginPurchase(deps, user.id, amount);
      return { txSignature: await deliverPurchase(chain, practice, { to, amount }) };
    }),
    // For a program, which has no wallet. It is credited as any other transfer is.
    route(
      endpoints.practiceTransfer,
      async ({ user, input: { amount = DEFAULT_FAUCET_AMOUNT } }) => {
        const memo = depositMemo((await getUser(db, user.id)).depositReference, newId());
        return { txSignature: await practice.deposit(amount, memo) };
      },
    ),
  ];
}
