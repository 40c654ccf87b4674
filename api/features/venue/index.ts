export { venueFeature } from './feature.ts';
export { serveLookFiles } from './files.ts';
export { drawMark } from './mark.ts';
