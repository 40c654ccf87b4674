import { readBalance } from '../../ledger/index.ts';
import { toDecimal } from '../../shared/money.ts';
import type { TreasuryView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { readHealth } from '../withdrawals/index.ts';
import { presentCold } from './cold/status.ts';
import { readReserves } from './reserves.ts';
import { unexplainedSurplus } from './surplus.ts';

export async function readTreasury(deps: Deps): Promise<TreasuryView> {
  const { db, chain } = deps;
  const [{ onChain, holdings, owed, slot }, health, suspense, withdrawing] = await Promise.all([
    readReserves(deps),
    readHealth(deps),
    readBalance(db, 'suspense'),
    readBalance(db, 'withdrawing'),
  ]);
  const surplus = await unexplainedSurplus(deps, { onChain, owed });
  return {
    address: chain.depositAddress,
    onChain: toDecimal(onChain),
    hot: toDecimal(holdings.hot),
    unswept: toDecimal(holdings.unswept),
    cold: await presentCold(deps, holdings),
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
