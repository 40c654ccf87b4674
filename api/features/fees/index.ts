export { feesFeature } from './feature.ts';
export { FEE_RATE_ROW, openingFeeTerms, readFeeRates } from './rate.ts';
