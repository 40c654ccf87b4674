export { presentDisputes } from './disputes.ts';
export { resolutionFeature } from './feature.ts';
export { disputes } from './tables.ts';
