// One game's market on the real engine, from its opening to its payout.
import {
  openMarket,
  payOut,
  placeOrder,
  prices,
  repricePool,
  resolveMarket,
  type Effects,
  type OrderRequest,
} from '../../engine/index.ts';
import { accepted, isRefusal } from '../../shared/errors.ts';
import { at, invariant } from '../../shared/invariant.ts';
import { ONE, sum, TICK, type Micros } from '../../shared/money.ts';
import { ASSUMED, type Day, type Visitor } from './week.ts';

export interface Scenario {
  rate: Micros;
  /** A casual trader stays away if the fee is more than they tolerate. */
  feesDeter: boolean;
  /** An informed program also answers every visitor, so the pool is never left mispriced. */
  isWatched: boolean;
}

export interface Takings {
  volume: Micros;
  fees: Micros;
  /** What the pools returned, less what was put in. */
  pools: Micros;
  /** The gains of each kind of trader, after fees. With the two above they sum to zero. */
  informed: Micros;
  casual: Micros;
}

type Bet = Pick<OrderRequest, 'outcome' | 'size' | 'limitPrice'>;

const HOUSE = 'house';
const AMPLE_CASH = 1_000_000n * ONE;
const NOW = 0;
const WATCHER: Visitor = { kind: 'informed' };

/** Away first, as in a game's market. */
const pricesAt = (line: Micros): Micros[] => [ONE - line, line];

/** Buys the cheap team for as long as a share and its fee cost less than the share is worth. */
function informedBet(shown: Micros[], nextLine: Micros, rate: Micros): Bet | undefined {
  const outcome = at(shown, 1) < nextLine ? 1 : 0;
  const worth = at(pricesAt(nextLine), outcome);
  let limitPrice = worth;
  while (limitPrice + (rate * limitPrice * (ONE - limitPrice)) / ONE ** 2n > worth) {
    limitPrice -= TICK;
  }
  if (limitPrice <= at(shown, outcome)) return undefined;
  return { outcome, limitPrice, size: { amount: ASSUMED.informedStake } };
}

function betOf(visitor: Visitor, shown: Micros[], day: Day, scenario: Scenario): Bet | undefined {
  if (visitor.kind === 'informed') return informedBet(shown, day.nextLine, scenario.rate);
  const { outcome, stake, tolerance } = visitor;
  const feePerDollar = Number(scenario.rate * (ONE - at(shown, outcome))) / Number(ONE ** 2n);
  if (scenario.feesDeter && feePerDollar > tolerance) return undefined;
  return { outcome, limitPrice: null, size: { amount: stake } };
}

export function playGame(week: Day[], payouts: Micros[], scenario: Scenario): Takings {
  const { rate } = scenario;
  const { market } = accepted(
    openMarket(
      {
        id: 'game',
        providerId: HOUSE,
        closesAt: NOW + 1,
        liquidity: ASSUMED.pool,
        prices: pricesAt(at(week, 0).line),
        feeTerms: rate > 0n ? { rate, houseId: HOUSE } : null,
      },
      AMPLE_CASH,
    ),
  );
  const takings = { fees: 0n, pools: -ASSUMED.pool, informed: 0n, casual: 0n };

  function record({ activity }: Effects): void {
    for (const line of activity) {
      if (line.type === 'fee_share') takings.fees += line.amount;
      else if (line.type === 'liquidity_return') takings.pools += line.amount;
      else if ('holding' in line) {
        const kind = line.holding.accountId.startsWith('informed') ? 'informed' : 'casual';
        takings[kind] += line.type === 'buy' ? -line.amount : line.amount;
      }
    }
  }

  for (const [dayNumber, day] of week.entries()) {
    if (dayNumber > 0) record(repricePool(market, pricesAt(day.line), NOW, Infinity).effects);
    const visitors = day.visitors.flatMap((each) => (scenario.isWatched ? [each, WATCHER] : each));
    for (const [place, visitor] of visitors.entries()) {
      const bet = betOf(visitor, prices(market.core), day, scenario);
      if (!bet) continue;
      const id = `${visitor.kind}-${dayNumber}-${place}`;
      const request: OrderRequest = {
        ...bet,
        id,
        accountId: id,
        position: 'yes',
        side: 'buy',
        worstAveragePrice: null,
        timeInForce: 'ioc',
        expiresAt: null,
      };
      const placed = placeOrder(market, request, AMPLE_CASH, NOW);
      if (!isRefusal(placed)) record(placed.effects);
      else invariant(placed.refused === 'not_fillable', placed.message);
    }
  }

  accepted(resolveMarket(market, payouts));
  record(payOut(market, NOW, Infinity).effects);
  invariant(sum(Object.values(takings)) === 0n, 'what one gains, another loses');
  return { ...takings, volume: market.core.volume };
}
