import { readBalance } from '../../ledger/index.ts';
import { toDecimal } from '../../shared/money.ts';
import type { TreasuryView } from '../../shared/views.ts';
import { readFeeMoney } from '../../solana/index.ts';
import type { MoneyDeps } from './deposits.ts';
import { readReserves } from './reserves.ts';

export async function readTreasury(deps: MoneyDeps): Promise<TreasuryView> {
  const { db, chain } = deps;
  const [{ onChain, owed, slot }, feeMoney, suspense, withdrawing] = await Promise.all([
    readReserves(deps),
    readFeeMoney(chain),
    readBalance(db, 'suspense'),
    readBalance(db, 'withdrawing'),
  ]);
  return {
    address: chain.depositAddress,
    onChain: toDecimal(onChain),
    owed: toDecimal(owed),
    slot,
    suspense: toDecimal(suspense),
    withdrawing: toDecimal(withdrawing),
    ...feeMoney,
  };
}
