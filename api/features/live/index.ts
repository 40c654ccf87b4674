export { liveUpdates } from './feature.ts';
