import { totalsByKind } from '../../ledger/index.ts';
import { coalesceCalls } from '../../platform/async/coalesce-calls.ts';
import type { AccountKind } from '../../shared/custody/ledger-accounts.ts';
import { sum, toDecimal, type Micros } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { ReserveBreakdownView, ReserveRootView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { presentColdWallets, readReservesWith, type Reserves } from '../treasury/index.ts';

/** It adds up every balance, so visitors share a reading. */
export const SHARED_FOR_MS = 5_000;

type Comparison = Omit<Reserves, 'untraceable' | 'holdings'>;

export function presentComparison(read: Comparison): Pick<ReserveRootView, keyof Comparison> {
  return {
    slot: read.slot,
    onChain: toDecimal(read.onChain),
    owed: toDecimal(read.owed),
    inFlight: toDecimal(read.inFlight),
    ledgerHead: read.ledgerHead,
  };
}

type Parts = ReserveBreakdownView['parts'];

/** Where each kind of account counts in what Hunch owes. `chain` is the other side of them all. */
const PART_OF: Record<AccountKind, keyof Parts | null> = {
  cash: 'cash',
  reserved: 'reserved',
  market: 'collateral',
  suspense: 'suspense',
  withdrawing: 'withdrawing',
  chain: null,
};

function presentParts(totals: Map<AccountKind, Micros>): Parts {
  const total = (part: keyof Parts): string =>
    toDecimal(sum([...totals].flatMap(([kind, amount]) => (PART_OF[kind] === part ? amount : []))));
  return {
    cash: total('cash'),
    reserved: total('reserved'),
    collateral: total('collateral'),
    suspense: total('suspense'),
    withdrawing: total('withdrawing'),
  };
}

async function readBreakdown(deps: Deps): Promise<ReserveBreakdownView> {
  const { db, chain, now } = deps;
  const read = await readReservesWith(deps, async (session) => ({
    totals: await totalsByKind(db, session),
  }));
  return {
    ...presentComparison(read),
    parts: presentParts(read.totals),
    address: chain.depositAddress,
    hot: toDecimal(read.holdings.hot),
    unswept: toDecimal(read.holdings.unswept),
    cold: presentColdWallets(read.holdings),
    readAt: toIso(now()),
  };
}

/** Each caller brings their own way to the node, so the latest to ask pays for a new reading. */
export function breakdownReader(): (deps: Deps) => Promise<ReserveBreakdownView> {
  let last: ReserveBreakdownView | undefined;
  let deps: Deps;
  const read = coalesceCalls(async () => {
    if (last && Math.abs(deps.now() - Date.parse(last.readAt)) < SHARED_FOR_MS) return last;
    return (last = await readBreakdown(deps));
  });
  return (asCaller) => {
    deps = asCaller;
    return read();
  };
}
