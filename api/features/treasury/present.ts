import { readBalance } from '../../ledger/index.ts';
import { toDecimal } from '../../shared/money.ts';
import type { TreasuryView } from '../../shared/views.ts';
import type { MoneyDeps } from '../deposits/index.ts';
import { readHealth, type HealthDeps } from '../withdrawals/index.ts';
import { readReserves } from './reserves.ts';
import { unexplainedSurplus, type SurplusDeps } from './surplus.ts';

export async function readTreasury(
  deps: MoneyDeps & SurplusDeps & HealthDeps,
): Promise<TreasuryView> {
  const { db, chain } = deps;
  const [{ onChain, owed, slot }, health, suspense, withdrawing] = await Promise.all([
    readReserves(deps),
    readHealth(deps),
    readBalance(db, 'suspense'),
    readBalance(db, 'withdrawing'),
  ]);
  const surplus = await unexplainedSurplus(deps, { onChain, owed });
  return {
    address: chain.depositAddress,
    onChain: toDecimal(onChain),
    owed: toDecimal(owed),
    slot,
    unexplainedSurplus: surplus === null ? null : toDecimal(surplus),
    suspense: toDecimal(suspense),
    withdrawing: toDecimal(withdrawing),
    lamports: health.lamports,
    lowOnSol: health.lowOnSol,
    payoutsLeft: health.payoutsLeft,
    frozen: health.frozen,
  };
}
