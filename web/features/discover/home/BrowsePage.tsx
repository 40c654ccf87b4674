import { Box, Button, Flex } from '@chakra-ui/react';
import { LayoutGrid, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router-dom';
import { MAX_LENGTH } from '#shared/limits';
import { findCategory, type ListedCategory } from '#shared/markets/categories';
import { spellTag, tagProblem } from '#shared/markets/tags';
import { MARKET_SORTS, type MarketSort } from '#shared/markets/trading';
import type { MarketView } from '#shared/views';
import type { PagedList } from '../../../data/cache/paging.ts';
import { useCategories } from '../../../data/queries/categories.ts';
import { useMarkets } from '../../../data/queries/markets.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { LoadFailed } from '../../../ui/feedback/LoadFailed.tsx';
import { Segmented, type Segment } from '../../../ui/forms/Segmented.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { browsePath, type BrowseQuery } from '../../../ui/paths.ts';
import { MarketGrid, MarketGridSkeleton } from '../cards/MarketGrid.tsx';
import { ListHeading } from './ListHeading.tsx';
import { MarketNav } from './MarketNav.tsx';

const SEARCH_PAGE_SIZE = 50;
/** Fills the last row at one, two, three or four cards across. */
const BROWSE_PAGE_SIZE = 24;

const SORTS: Segment<MarketSort>[] = [
  { value: 'trending', label: 'Trending' },
  { value: 'new', label: 'New' },
  { value: 'volume', label: 'Volume' },
  { value: 'ending', label: 'Ending soon' },
];

/** A search is ordered by how well it matches, where browsing goes by what is trending. */
const SORTS_OF_A_SEARCH = SORTS.map((each) =>
  each.value === 'trending' ? { ...each, label: 'Best match' } : each,
);

/** An address can hold anything. What makes no sense is left out. */
function readQuery(params: URLSearchParams, categories: ListedCategory[]): BrowseQuery {
  const tag = spellTag(params.get('tag') ?? '');
  return {
    q: params.get('q')?.trim().slice(0, MAX_LENGTH.search),
    category: findCategory(categories, params.get('category') ?? '')?.slug,
    tag: tagProblem(tag) ? undefined : tag,
    sort: MARKET_SORTS.find((sort) => sort === params.get('sort')),
  };
}

function NothingFound({ query: { q, category, tag } }: { query: BrowseQuery }): ReactNode {
  if (!q) {
    return (
      <EmptyState
        icon={LayoutGrid}
        title="No open markets here yet"
        description="Markets show here as soon as they open."
      >
        {(category ?? tag) && (
          <LinkButton to={browsePath()} variant="outline">
            Browse all markets
          </LinkButton>
        )}
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={SearchX}
      title={`No markets found for "${q}"`}
      description="Try fewer words, or a category or tag."
    >
      <LinkButton to={browsePath(category ? { q } : {})} variant="outline">
        {category ? 'Search all categories' : 'Browse all markets'}
      </LinkButton>
    </EmptyState>
  );
}

function More({ list }: { list: PagedList<MarketView> }): ReactNode {
  if (list.isFetchNextPageError) {
    return (
      <LoadFailed
        title="Unable to load more markets"
        error={list.error}
        onRetry={list.fetchNextPage}
      />
    );
  }
  if (!list.hasNextPage) return null;
  return (
    <Flex justify="center" mt="6">
      <Button
        variant="outline"
        size="lg"
        loading={list.isFetchingNextPage}
        loadingText="Show more"
        onClick={() => void list.fetchNextPage()}
      >
        Show more
      </Button>
    </Flex>
  );
}

function Results({ list, query }: { list: PagedList<MarketView>; query: BrowseQuery }): ReactNode {
  const { data, error, isPlaceholderData } = list;
  if (!data && error)
    return (
      <LoadFailed
        title="Unable to load markets"
        offlineTitle="No saved market matches"
        error={error}
        onRetry={list.refetch}
      />
    );
  if (!data || (data.length === 0 && isPlaceholderData)) return <MarketGridSkeleton />;
  if (data.length === 0) return <NothingFound query={query} />;
  return (
    // The last results fade while the next are slow to come.
    <Box aria-busy={isPlaceholderData} _loading={{ opacity: 0.5, transition: 'opacity 0.2s 0.3s' }}>
      <MarketGrid markets={data} />
      <More list={list} />
    </Box>
  );
}

/** All markets, a category, a tag or a search: whatever the address asks for. Open to visitors. */
export function BrowsePage(): ReactNode {
  const [params] = useSearchParams();
  const state: unknown = useLocation().state;
  const navigate = useNavigate();
  const categories = useCategories();
  const query = readQuery(params, categories);
  const { q, category, tag, sort = 'trending' } = query;
  const list = useMarkets({
    search: q,
    category,
    tag,
    sort: q && sort === 'trending' ? 'relevance' : sort,
    // A search finds finished markets too, for their results; but those are not ending soon.
    status: q && sort !== 'ending' ? undefined : 'active',
    limit: q ? SEARCH_PAGE_SIZE : BROWSE_PAGE_SIZE,
  });
  const subject = tag ? `#${tag}` : findCategory(categories, category ?? '')?.name;
  const title = q ? `Results for "${q}"` : (subject ?? 'All Markets');

  return (
    <Page title={title}>
      <MarketNav current={category ?? 'all'} query={query} />
      <ListHeading
        title={title}
        count={list.isPlaceholderData ? undefined : list.data?.length}
        hasMore={list.hasNextPage}
      >
        <Segmented
          label="Sort by"
          size="sm"
          w={{ base: 'full', sm: 'auto' }}
          options={q ? SORTS_OF_A_SEARCH : SORTS}
          value={sort}
          onChange={(next) =>
            void navigate(browsePath({ ...query, sort: next }), { replace: true, state })
          }
        />
      </ListHeading>
      <Results list={list} query={query} />
    </Page>
  );
}
