import type { drawIcon } from './icons.ts';
import type { tileOf } from './logo.ts';

/** The venue's mark as a square PNG. What draws it is loaded on demand, to keep start-up quick. */
export const drawMark: typeof drawIcon = async (...given) =>
  (await import('./icons.ts')).drawIcon(...given);

/** Any logo as a square, opaque PNG that shows in both modes. */
export const drawLogoTile: typeof tileOf = async (...given) =>
  (await import('./logo.ts')).tileOf(...given);
