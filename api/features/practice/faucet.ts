import { route, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { DEFAULT_FAUCET_AMOUNT } from '../../shared/limits.ts';
import { toDecimal } from '../../shared/money.ts';
import { readUsdc } from '../../solana/index.ts';
import type { Deps } from '../deps.ts';

/** None on a real cluster. */
export function faucetRoutes({ chain }: Pick<Deps, 'chain'>): Route[] {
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
  ];
}
