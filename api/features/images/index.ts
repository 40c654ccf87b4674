export { imagesFeature } from './feature.ts';
export { serveImages } from './files.ts';
