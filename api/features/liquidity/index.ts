export { liquidityFeature } from './feature.ts';
