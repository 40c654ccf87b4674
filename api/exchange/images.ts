import type { Listing } from './tables.ts';

export interface ImageChange {
  /** Null for the market's own picture. */
  outcome: number | null;
  /** Null for none. */
  imageId: string | null;
}

export function imageAt(market: Listing, outcome: ImageChange['outcome']): string | null {
  return (outcome === null ? market.imageId : market.outcomeImageIds?.[outcome]) ?? null;
}
