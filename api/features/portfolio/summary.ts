import type { ExchangeView } from '../../exchange/index.ts';
import { invariant } from '../../shared/invariant.ts';
import { toDecimal } from '../../shared/money.ts';
import type { PortfolioView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { accountMirror, type Standing } from './mirror.ts';
import { currentPrices, exitValueOf, realizedPnlOf, valueOf } from './valuation.ts';

function present(standing: Standing, view: Pick<ExchangeView, 'market' | 'now'>): PortfolioView {
  let [value, exitValue, cost, realized] = [0n, 0n, 0n, standing.settledPnl];
  for (const holding of standing.held) {
    const market = view.market(holding.marketId);
    invariant(market, 'markets are never deleted');
    value += valueOf(holding, currentPrices(market.row));
    exitValue += exitValueOf(holding, market, view.now) ?? 0n;
    cost += holding.cost;
    realized += realizedPnlOf(holding);
  }
  return {
    cash: toDecimal(standing.cash),
    reserved: toDecimal(standing.reserved),
    positionsValue: toDecimal(value),
    exitValue: toDecimal(exitValue),
    realizedPnl: toDecimal(realized),
    unrealizedPnl: toDecimal(value - cost),
  };
}

async function standingOf(deps: Deps, accountId: string): Promise<Standing> {
  const standing = await accountMirror(deps).asHeard(accountId);
  invariant(standing, 'every account has a standing, if only an empty one');
  return standing;
}

/**
 * The tables show a batch a moment before it is durable, and so before the mirror hears of it. The
 * writer answers only after such a batch, so a standing that has changed by then is valued again.
 */
export async function summarise(deps: Deps, accountId: string): Promise<PortfolioView> {
  const value = (standing: Standing): Promise<PortfolioView> =>
    deps.ledger.read({
      needs: { markets: standing.held.map(({ marketId }) => marketId), holders: [accountId] },
      look: (view) => present(standing, view),
    });
  const before = await standingOf(deps, accountId);
  const summary = await value(before);
  const after = await standingOf(deps, accountId);
  return after === before ? summary : value(after);
}
