export { adminFeature } from './feature.ts';
export { secureRestoredCopy } from './restore/secure.ts';
export { addNote } from './support/notes.ts';
