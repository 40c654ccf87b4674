export { portfolioFeature } from './feature.ts';
export { findPool } from './pools.ts';
export { getPosition, presentPositions } from './positions.ts';
export { accountProjection } from './projection.ts';
export { listTransactions } from './statement.ts';
