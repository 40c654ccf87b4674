export { recoverFromMissingChunks } from './missingChunk.ts';
export { watchForReleases } from './release.ts';
export { UpdateOffer } from './UpdateOffer.tsx';
