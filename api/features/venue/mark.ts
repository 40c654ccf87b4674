import type { drawIcon } from './icons.ts';

/** The venue's mark as a square PNG. What draws it is loaded on demand, to keep start-up quick. */
export const drawMark: typeof drawIcon = async (...given) =>
  (await import('./icons.ts')).drawIcon(...given);
