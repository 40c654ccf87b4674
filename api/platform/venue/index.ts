export { changeLook, lastReadLook, readLook, readVenueName } from './look.ts';
