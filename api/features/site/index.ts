export { siteFeature } from './feature.ts';
export { listPages } from './pages.ts';
