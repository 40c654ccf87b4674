export { browseMarkets } from './browse.ts';
export { readCategories, requireCategory, storedCategories } from './categories/read.ts';
export { createMarket, type NewMarket } from './create.ts';
export { marketsFeature } from './feature.ts';
export { lastDayPrices, priceSeries, spanFor } from './history.ts';
export { lastDays, pricesAsOf, type PastPrices } from './past-prices.ts';
export { getMarketView, presentMarkets } from './present.ts';
export { describeMarketPage } from './unfurl.ts';
