import { inSnapshot } from '../../../ledger/index.ts';
import { MARKET_KINDS, type BusinessRange, type MarketKind } from '../../../shared/house.ts';
import { sum, toDecimal, type Micros } from '../../../shared/money.ts';
import { DAY, toIso, type Time } from '../../../shared/time.ts';
import type { BusinessFigures, BusinessView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { combine, periodOf, readAllTime, readPeriods, type Span } from './periods.ts';
import type { Entry, Sums } from './tables.ts';
import { tally } from './tally.ts';

const RANGES: Record<BusinessRange, { span: Span; length: number }> = {
  '30d': { span: 'day', length: 30 },
  '90d': { span: 'day', length: 90 },
  '12m': { span: 'month', length: 12 },
};

const TRADING_FEES: Entry[] = ['fee_share', 'provider_fee_share'];
const FEES: Entry[] = [...TRADING_FEES, 'account_fee'];
const REWARDS: Entry[] = ['reward', 'referral'];
const CREDITS: Entry[] = ['credit', 'forfeit'];

/** Oldest first, and ending with the present one. */
function periodsIn(range: BusinessRange, now: Time): string[] {
  const { span, length } = RANGES[range];
  const today = new Date(now);
  const back = (count: number): Time =>
    span === 'day'
      ? now - count * DAY
      : Date.UTC(today.getUTCFullYear(), today.getUTCMonth() - count);
  return Array.from({ length }, (_, index) => periodOf(span, back(length - 1 - index)));
}

function cashFrom(sums: Sums, entries: Entry[], kinds: readonly MarketKind[]): Micros {
  return sum(entries.flatMap((entry) => kinds.map((kind) => sums[`cash:${entry}:${kind}`] ?? 0n)));
}

type Earnings = Omit<BusinessView['byKind'][number], 'kind' | 'results'>;

function earningsOf(sums: Sums, kinds: readonly MarketKind[]): Earnings {
  const fees = cashFrom(sums, FEES, kinds);
  const rewards = -cashFrom(sums, REWARDS, kinds);
  const credits = -cashFrom(sums, CREDITS, kinds);
  const pools = sum(kinds.map((kind) => sums[`pools:${kind}`] ?? 0n));
  return {
    volume: toDecimal(sum(kinds.map((kind) => sums[`volume:${kind}`] ?? 0n))),
    fees: toDecimal(fees),
    pools: toDecimal(pools),
    rewards: toDecimal(rewards),
    credits: toDecimal(credits),
    result: toDecimal(fees + pools - rewards - credits),
  };
}

function figuresOf(sums: Sums, openInterest: Micros, traders = 0n): BusinessFigures {
  return {
    ...earningsOf(sums, MARKET_KINDS),
    traders: Number(traders),
    deposits: toDecimal(sums.deposits ?? 0n),
    withdrawals: toDecimal(sums.withdrawals ?? 0n),
    openInterest: toDecimal(openInterest),
  };
}

export async function readBusiness({ db, now }: Deps, range: BusinessRange): Promise<BusinessView> {
  const isBehind = await tally(db);
  const shown = periodsIn(range, now());
  return inSnapshot(db, async (session) => {
    const allTime = await readAllTime(db, session);
    const found = await readPeriods(db, RANGES[range].span, { first: shown[0] ?? '' }, session);
    const earliest = await readPeriods(db, 'month', { first: '', limit: 1 }, session);
    const [firstMonth = periodOf('month', now())] = earliest.keys();

    const total = combine(found.values());
    const held = allTime.sums.openInterest ?? 0n;
    let heldThen = held - (total.openInterest ?? 0n);
    return {
      countedUntil: isBehind ? toIso(allTime.at) : null,
      total: figuresOf(total, held, total.lastSeen),
      byKind: MARKET_KINDS.map((kind) => ({
        kind,
        ...earningsOf(total, [kind]),
        results: shown.map((period) => earningsOf(found.get(period) ?? {}, [kind]).result),
      })),
      periods: shown.map((period) => {
        const sums = found.get(period) ?? {};
        heldThen += sums.openInterest ?? 0n;
        return { period, ...figuresOf(sums, heldThen, sums.traders) };
      }),
      firstMonth,
    };
  });
}

export async function readHouseTotals({
  db,
}: Deps): Promise<{ inPools: string; feesEarned: string; countedUntil: string | null }> {
  const isBehind = await tally(db);
  const { sums, at } = await readAllTime(db);
  return {
    inPools: toDecimal(sums.inPools ?? 0n),
    feesEarned: toDecimal(cashFrom(sums, TRADING_FEES, MARKET_KINDS)),
    countedUntil: isBehind ? toIso(at) : null,
  };
}
