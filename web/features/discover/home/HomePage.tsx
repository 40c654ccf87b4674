import { Box, Flex } from '@chakra-ui/react';
import { ChevronRight, Flame, Plus } from 'lucide-react';
import { useDeferredValue, type ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { useMayCreate } from '../../../data/queries/creation.ts';
import { trendingQuery } from '../../../data/queries/markets.ts';
import { useDebounced } from '../../../data/util/useDebounced.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { LoadFailed } from '../../../ui/feedback/LoadFailed.tsx';
import { useIsPhone } from '../../../ui/hooks/useIsPhone.ts';
import { Page } from '../../../ui/layout/Page.tsx';
import { browsePath, CREATE_PATH } from '../../../ui/paths.ts';
import { MarketGrid, MarketGridSkeleton } from '../cards/MarketGrid.tsx';
import { useHaveGamesLoaded } from '../sports/leagues.ts';
import { SportsPanel } from '../sports/SportsPanel.tsx';
import { ListHeading } from './ListHeading.tsx';
import { MarketNav } from './MarketNav.tsx';

const GAMES_TIMEOUT_MS = 1_000;
const IN_SIGHT_ON_PHONE = 2;

interface GroupProps {
  slug: string;
  markets: MarketView[];
  isFirst: boolean;
}

function Group({ slug, markets, isFirst }: GroupProps): ReactNode {
  const inSight = useIsPhone() && isFirst ? IN_SIGHT_ON_PHONE : undefined;
  const name = markets[0]?.category.name ?? slug;
  return (
    <Box as="section" aria-label={name}>
      <ListHeading as="h2" title={name} count={markets.length}>
        <LinkButton
          to={browsePath({ category: slug })}
          variant="plain"
          size="sm"
          gap="0.5"
          px="0"
          aria-label={`View all in ${name}`}
        >
          View all <ChevronRight />
        </LinkButton>
      </ListHeading>
      <MarketGrid markets={markets} titleAs="h3" inSight={inSight} />
    </Box>
  );
}

function Trending(): ReactNode {
  const { data, error, refetch } = useData(trendingQuery);
  if (!data && error)
    return <LoadFailed title="Unable to load markets" error={error} onRetry={refetch} />;
  if (!data) return <MarketGridSkeleton />;
  const groups = Object.entries(data);
  if (groups.length === 0) {
    return (
      <EmptyState
        icon={Flame}
        title="No trending markets available at the moment."
        description="Markets show here as soon as they open."
      />
    );
  }
  return (
    <Flex direction="column" gap="7" mt="-2">
      {groups.map(([slug, markets], index) => (
        <Group key={slug} slug={slug} markets={markets} isFirst={index === 0} />
      ))}
    </Flex>
  );
}

/** The games stand above the markets and would push them down, so the markets wait a moment. */
function useHasLoaded(): boolean {
  const trending = useData(trendingQuery);
  const haveGamesLoaded = useHaveGamesLoaded();
  const hasWaited = useDebounced(trending.isFetched, GAMES_TIMEOUT_MS);
  return trending.isFetched && (hasWaited || haveGamesLoaded);
}

export function HomePage(): ReactNode {
  // Deferred, so that markets which come late are drawn without holding up a tap.
  const hasLoaded = useDeferredValue(useHasLoaded());
  const mayCreate = useMayCreate();
  return (
    <Page title="Trending">
      <MarketNav current="trending" />
      <ListHeading title="Trending Betting Markets">
        {mayCreate && (
          <LinkButton to={CREATE_PATH} variant="outline" size="sm" hideBelow="sm">
            <Plus /> Create a market
          </LinkButton>
        )}
      </ListHeading>
      {hasLoaded ? (
        <>
          <SportsPanel />
          <Trending />
        </>
      ) : (
        <MarketGridSkeleton />
      )}
    </Page>
  );
}
