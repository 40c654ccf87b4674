export { portfolioFeature } from './feature.ts';
export { findPool } from './pools.ts';
export { accountProjection } from './projection.ts';
