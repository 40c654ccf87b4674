export { portfolioFeature } from './feature.ts';
export { accountProjection } from './projection.ts';
