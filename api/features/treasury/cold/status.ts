// What operators and waiting traders are told of the cold wallet.
import type { Connection } from 'mongoose';
import { inSnapshot, totalOf } from '../../../ledger/index.ts';
import { max, min, toDecimal, type Micros } from '../../../shared/money.ts';
import type { ReserveBreakdownView, TreasuryView } from '../../../shared/views.ts';
import { custodyRecordsIn, sweepablePart } from '../../custody/index.ts';
import type { Deps } from '../../deps.ts';
import { PAYABLE, withdrawals } from '../../withdrawals/index.ts';
import { LATEST, readBooksAt } from '../books.ts';
import type { Holdings } from '../wallets.ts';

export const AWAITS_COLD = { ...PAYABLE, awaitsCold: true } as const;

/** What the host must bring back so that every withdrawal that may be paid is. */
export async function readColdNeed(db: Connection): Promise<Micros> {
  if (!(await withdrawals.model(db).exists(AWAITS_COLD))) return 0n;
  const payable = await inSnapshot(db, (session) => totalOf(db, withdrawals, PAYABLE, session));
  const { held, unswept, cold } = await readBooksAt(db, LATEST, LATEST);
  const sweepable = await sweepablePart(custodyRecordsIn(db), unswept);
  return max(0n, min(cold, payable - held - sweepable));
}

export async function oldestAwaitingCold(db: Connection): Promise<string | null> {
  return (await withdrawals.model(db).findOne(AWAITS_COLD).sort('createdAt').lean())?._id ?? null;
}

export function presentColdWallets({ cold }: Holdings): ReserveBreakdownView['cold'] {
  return cold.map(({ address, balance, counted }) => ({
    address,
    balance: toDecimal(balance),
    counted: toDecimal(counted),
  }));
}

export async function presentCold(
  { db, chain, settings }: Pick<Deps, 'db' | 'chain' | 'settings'>,
  holdings: Holdings,
): Promise<TreasuryView['cold']> {
  const { coldAddress } = chain;
  if (coldAddress === null && holdings.cold.length === 0) return null;
  return {
    declared: coldAddress,
    wallets: presentColdWallets(holdings),
    hotLimit: settings.hotLimit === null ? null : toDecimal(settings.hotLimit),
    waitSeconds: settings.coldWaitSeconds,
    bringBack: toDecimal(await readColdNeed(db)),
  };
}
