import { CirclePause, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { ReviewNotice } from '../../ui/market/ReviewNotice.tsx';

const LOOK = { status: 'warning', p: '4', borderRadius: 'panel' } as const;

/** What an operator has done to a market, short of deciding it. The top bar tells of a pause of all. */
export function OperatorNotices({ market }: { market: MarketView }): ReactNode {
  const isPaused = market.halted && !market.review && market.status === 'active';
  const cause = market.awaitsFeed
    ? 'This game waits until the scores feed has a current betting line for it.'
    : 'An operator has paused this market.';
  return (
    <>
      <ReviewNotice {...LOOK} market={market} />
      {isPaused && (
        <Notice {...LOOK} icon={CirclePause} title="Trading is paused">
          {cause} You keep your shares, and can still cancel your open orders.
        </Notice>
      )}
      {market.hidden && (
        <Notice {...LOOK} icon={EyeOff} title="This market is hidden">
          An operator has taken it out of lists and search. Its shares are still paid by its result.
        </Notice>
      )}
    </>
  );
}
