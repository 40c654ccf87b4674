import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { ReviewNotice } from '../../../ui/market/ReviewNotice.tsx';

/** Takes the place of a dialog's form, and says why. */
export function NotTrading({ market }: { market: MarketView }): ReactNode {
  if (market.review) return <ReviewNotice market={market} />;
  const isPaused = market.status === 'active';
  return (
    <EmptyState
      py="6"
      icon={Lock}
      title={isPaused ? 'Trading is paused' : 'This market no longer takes bets'}
    />
  );
}
