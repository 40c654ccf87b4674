export { describePage } from './describe.ts';
export { serveCrawlers } from './crawlers.ts';
export { serveEmbeds } from './embed/serve.ts';
export { sharingFeature } from './feature.ts';
