import type { UseQueryResult } from '@tanstack/react-query';
import { Bookmark } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { watchlistQuery } from '../../../data/queries/watchlist.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { LoadFailed } from '../../../ui/feedback/LoadFailed.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { browsePath } from '../../../ui/paths.ts';
import { MarketGrid, MarketGridSkeleton } from '../cards/MarketGrid.tsx';
import { ListHeading } from './ListHeading.tsx';
import { MarketNav } from './MarketNav.tsx';

function Watched({ data, error, refetch }: UseQueryResult<MarketView[]>): ReactNode {
  if (!data && error)
    return <LoadFailed title="Unable to load your watchlist" error={error} onRetry={refetch} />;
  if (!data) return <MarketGridSkeleton count={4} />;
  if (data.length > 0) return <MarketGrid markets={data} />;
  return (
    <EmptyState
      icon={Bookmark}
      title="Your watchlist is empty"
      description="Bookmark a market to keep its price in view here."
    >
      <LinkButton to={browsePath()}>Browse all markets</LinkButton>
    </EmptyState>
  );
}

export function WatchlistPage(): ReactNode {
  const watchlist = useData(watchlistQuery);
  return (
    <Page title="Watchlist">
      <MarketNav current="watchlist" />
      <ListHeading title="Watchlist" count={watchlist.data?.length} />
      <Watched {...watchlist} />
    </Page>
  );
}
