import type { ExchangeView } from '../../exchange/index.ts';
import { invariant } from '../../shared/invariant.ts';
import { max, toDecimal } from '../../shared/money.ts';
import type { PortfolioView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { accountProjection, type AccountSnapshot } from './projection.ts';
import { currentValueOf, exitOf, poolWorthOf, providersPart, realizedPnlOf } from './valuation.ts';

function present(accountId: string, snapshot: AccountSnapshot, view: ExchangeView): PortfolioView {
  let [value, exitValue, cost, realized] = [0n, 0n, 0n, snapshot.settledPnl];
  let [realizable, backToOwnPools] = [0n, 0n];
  for (const holding of snapshot.held) {
    const market = view.market(holding.marketId);
    invariant(market, 'markets are never deleted');
    const marked = currentValueOf(holding, market.row);
    const { amount: exit, fee = 0n } = exitOf(holding, market) ?? {};
    value += marked;
    exitValue += exit ?? 0n;
    realizable += exit ?? marked;
    // What a sale loses to price impact, the pool gains, with half of its fee.
    backToOwnPools += providersPart(
      market.row,
      accountId,
      max(0n, marked - (exit ?? marked) - fee / 2n),
    );
    cost += holding.cost;
    realized += realizedPnlOf(holding);
  }
  let [poolsValue, poolsPnl] = [0n, 0n];
  for (const marketId of snapshot.pools.keys()) {
    const market = view.market(marketId);
    invariant(market, 'markets are never deleted');
    const pool = poolWorthOf(market.row, accountId);
    poolsValue += pool.value;
    poolsPnl += pool.value - pool.cost;
  }
  return {
    cash: toDecimal(snapshot.cash),
    reserved: toDecimal(snapshot.reserved),
    positionsValue: toDecimal(value),
    exitValue: toDecimal(exitValue),
    realizedPnl: toDecimal(realized),
    unrealizedPnl: toDecimal(value - cost + poolsPnl),
    realizableValue: toDecimal(realizable),
    realizablePnl: toDecimal(realizable - cost + poolsPnl + backToOwnPools),
    poolsValue: toDecimal(poolsValue + backToOwnPools),
  };
}

async function snapshotOf(deps: Deps, accountId: string): Promise<AccountSnapshot> {
  const snapshot = await accountProjection(deps).get(accountId);
  invariant(snapshot, 'every account has a snapshot, if only an empty one');
  return snapshot;
}

/**
 * The tables show a batch a moment before it is durable, and so before the projection hears of it. The
 * writer answers only after such a batch, so a snapshot that has changed by then is valued again.
 */
export async function summarise(deps: Deps, accountId: string): Promise<PortfolioView> {
  const value = (snapshot: AccountSnapshot): Promise<PortfolioView> =>
    deps.ledger.read({
      needs: {
        markets: [...snapshot.held.map(({ marketId }) => marketId), ...snapshot.pools.keys()],
        holders: [accountId],
      },
      look: (view) => present(accountId, snapshot, view),
    });
  const before = await snapshotOf(deps, accountId);
  const summary = await value(before);
  const after = await snapshotOf(deps, accountId);
  return after === before ? summary : value(after);
}
