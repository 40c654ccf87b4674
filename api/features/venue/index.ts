export { venueFeature } from './feature.ts';
