import { Suspense, type ReactNode } from 'react';
import { useSite } from '../../data/queries/site.ts';
import { lazyComponent } from '../../ui/lazy.tsx';

const Board = lazyComponent(async () => (await import('./PriceBoard.tsx')).PriceBoard);

/** A site with no coins loads none of it. Place it last, where its coming moves nothing. */
export function PriceStrip(): ReactNode {
  const hasCoins = Boolean(useSite().data?.priceCoins.length);
  return <Suspense>{hasCoins && <Board />}</Suspense>;
}
