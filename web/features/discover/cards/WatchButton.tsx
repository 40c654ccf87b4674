import { Bookmark } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { hasStatus } from '../../../data/api/client.ts';
import { useWatch } from '../../../data/queries/watchlist.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';

function reportFailure(error: Error): void {
  // An ended session has a toast of its own.
  if (hasStatus(error, 401)) return;
  toast.error(describeFailure('Unable to update your watchlist', error));
}

export function WatchButton({ market }: { market: MarketView }): ReactNode {
  const { isWatched, toggle } = useWatch(market, reportFailure);
  return (
    <button
      type="button"
      className="bookmark"
      aria-label={`Bookmark: ${market.title}`}
      aria-pressed={isWatched}
      onClick={toggle}
    >
      <Bookmark size={17} fill={isWatched ? 'currentColor' : 'none'} />
    </button>
  );
}
