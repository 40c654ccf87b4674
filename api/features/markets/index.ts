export { marketCommand } from './command.ts';
export { createMarket, type NewMarket } from './create.ts';
export {
  getMarketView,
  MARKET_NOT_FOUND,
  projectedMarketsOf,
  marketsOf,
  requireMarket,
  type MarketLookup,
} from './find.ts';
export { lastDayPrices, priceSeries, spanFor, type PricePoint } from './history.ts';
export { aboutMarket, labelOf, placeOf } from './mentions.ts';
export { describeOutcome, findOutcome, outcomeIdOf } from './outcomes.ts';
export { presentMarkets, statusOf, toIso } from './present.ts';
export { gatherPriceMoves, type PriceMove } from './price-moves.ts';
export { markets } from './routes.ts';
export { describeMarketPage } from './unfurl.ts';
