import { readBalance, totalBalance } from '../../ledger/index.ts';
import { inTurns } from '../../platform/in-turns.ts';
import { toDecimal } from '../../shared/money.ts';
import type { ReserveBreakdownView, ReserveRootView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { readReservesWith, type Reserves } from '../funding/index.ts';
import { toIso } from '../markets/index.ts';

/** It adds up a balance for each market and each trader with orders, so visitors share a reading. */
export const SHARED_FOR_MS = 5_000;

type Comparison = Omit<Reserves, 'untraceable'>;

export function presentComparison(read: Comparison): Pick<ReserveRootView, keyof Comparison> {
  return {
    slot: read.slot,
    onChain: toDecimal(read.onChain),
    owed: toDecimal(read.owed),
    inFlight: toDecimal(read.inFlight),
    ledgerHead: read.ledgerHead,
  };
}

async function readBreakdown(deps: Deps): Promise<ReserveBreakdownView> {
  const { db, chain, now } = deps;
  const read = await readReservesWith(deps, async (session) => ({
    reserved: await totalBalance(db, 'reserved', session),
    collateral: await totalBalance(db, 'market', session),
    suspense: await readBalance(db, 'suspense', session),
    withdrawing: await readBalance(db, 'withdrawing', session),
  }));
  const { owed, inFlight, reserved, collateral, suspense, withdrawing } = read;
  return {
    ...presentComparison(read),
    parts: {
      // The books sum to zero, so cash is the rest. Each published tree adds it up in full.
      cash: toDecimal(owed + inFlight - reserved - collateral - suspense - withdrawing),
      reserved: toDecimal(reserved),
      collateral: toDecimal(collateral),
      suspense: toDecimal(suspense),
      withdrawing: toDecimal(withdrawing),
    },
    address: chain.depositAddress,
    readAt: toIso(now()),
  };
}

/** Each caller brings their own way to the node, so the latest to ask pays for a new reading. */
export function breakdownReader(): (deps: Deps) => Promise<ReserveBreakdownView> {
  let last: ReserveBreakdownView | undefined;
  let deps: Deps;
  const read = inTurns(async () => {
    if (last && Math.abs(deps.now() - Date.parse(last.readAt)) < SHARED_FOR_MS) return last;
    return (last = await readBreakdown(deps));
  });
  return (asCaller) => {
    deps = asCaller;
    return read();
  };
}
