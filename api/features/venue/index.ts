export { venueFeature } from './feature.ts';
export { serveLookFiles } from './files.ts';
export { drawLogoTile } from './mark.ts';
