import type { ReactNode } from 'react';
import { usePriceCoins } from '../../../data/queries/prices.ts';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { useChoice } from '../../../ui/hooks/useChoice.ts';
import { PriceMarketForm } from './PriceMarketForm.tsx';

const KINDS = [
  { value: 'question', label: 'Any question' },
  { value: 'price', label: "A coin's price" },
] as const;

/** Offers a price market in place of the form that it is given, where the site has coins. */
export function KindOfMarket({ children }: { children: ReactNode }): ReactNode {
  const [first, ...rest] = usePriceCoins();
  const [kind, choose] = useChoice('kind', ['price']);
  if (!first) return children;
  return (
    <>
      <Segmented
        label="Kind of market"
        options={KINDS}
        value={kind ?? 'question'}
        onChange={(value) => choose(value === 'price' ? value : undefined)}
        maxW={{ md: 'sm' }}
        mb="4"
      />
      {kind ? <PriceMarketForm coins={[first, ...rest]} /> : children}
    </>
  );
}
