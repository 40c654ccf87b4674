export { searchMarkets } from './search/search.ts';
export { readCategories, requireCategory, storedCategories } from './categories/read.ts';
export { createMarket, type NewMarket } from './create.ts';
export { marketsFeature } from './feature.ts';
export { lastDayPrices, spanFor, withAllOutcomes } from './history.ts';
export { lastDays, pricesAsOf, pricesAt, type PastPrices, type PricePoint } from './past-prices.ts';
export { getMarketView, presentMarkets } from './present.ts';
export { recordedPrices } from './recorded-prices.ts';
export { describeMarketPage } from './unfurl.ts';
