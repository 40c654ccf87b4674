// USDC's issuer can freeze any address. What lies there is still Hunch's, but pays no withdrawal.
import { sum, type Micros } from '../../shared/money.ts';
import type { CustodyRecords } from './records.ts';

/** Sweeps are tried at so many of the fullest addresses, so only those are found frozen. */
export const SWEEP_CANDIDATES = 200;

export async function frozenAddresses(
  records: CustodyRecords,
): Promise<{ address: string; amount: Micros }[]> {
  const largest = await records.largestUnswept(SWEEP_CANDIDATES);
  const amounts = new Map(largest.map(({ _id, amount }) => [_id, amount]));
  const rows = await records.addressesAmong([...amounts.keys()]);
  return rows
    .filter(({ frozen }) => frozen)
    .map(({ _id, address }) => ({ address, amount: amounts.get(_id) ?? 0n }));
}

/** The part of what is unswept that sweeps can bring in. */
export async function sweepablePart(records: CustodyRecords, unswept: Micros): Promise<Micros> {
  return unswept - sum((await frozenAddresses(records)).map(({ amount }) => amount));
}
