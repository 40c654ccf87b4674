export { disputes, presentDisputes } from './disputes.ts';
export { resolutionFeature } from './feature.ts';
