import { Grid, Stack } from '@chakra-ui/react';
import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { FEED_KINDS, type FeedKind } from '#shared/community';
import { usePagedData } from '../../../data/cache/useData.ts';
import { feedQuery, relationsQuery } from '../../../data/queries/people.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Loaded, ShowMore } from '../../../ui/feedback/Loaded.tsx';
import { Segmented, type Segment } from '../../../ui/forms/Segmented.tsx';
import { useChoice } from '../../../ui/hooks/useChoice.ts';
import { useNow } from '../../../ui/hooks/useNow.ts';
import { Page } from '../../../ui/layout/Page.tsx';
import { PageHeading } from '../../../ui/layout/PageHeading.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { BROWSE_PATH, settingsPath } from '../../../ui/paths.ts';
import { FeedItem } from './FeedItem.tsx';
import { Suggestions } from './Suggestions.tsx';

const FILTERS: Segment<FeedKind | 'all'>[] = [
  { value: 'all', label: 'All' },
  { value: 'market', label: 'Markets' },
  { value: 'comment', label: 'Comments' },
  { value: 'trade', label: 'Trades' },
];

function Empty({ followsAnyone }: { followsAnyone: boolean }): ReactNode {
  return followsAnyone ? (
    <EmptyState
      icon={Users}
      title="Nothing here yet"
      description="It fills as those you follow open markets, comment and trade. Trades show only for those who show their positions."
    />
  ) : (
    <EmptyState
      icon={Users}
      title="You follow nobody yet"
      description="Tap the name of a creator, a commenter or a top holder, and then Follow."
      py="8"
    >
      <LinkButton to="/leaderboard">See the leaderboard</LinkButton>
      <LinkButton to={BROWSE_PATH} variant="outline">
        Browse markets
      </LinkButton>
    </EmptyState>
  );
}

export function FollowingPage(): ReactNode {
  const [kind, choose] = useChoice('kind', FEED_KINDS);
  const feed = usePagedData(feedQuery, { kind });
  const followed = usePagedData(relationsQuery, { kind: 'follow' }).data;
  const now = useNow();
  return (
    <Page title="Following" maxW="5xl">
      <PageHeading title="Following" lead="What the people you follow are doing.">
        <Segmented
          label="Show"
          options={FILTERS}
          value={kind ?? 'all'}
          onChange={(chosen) => choose(chosen === 'all' ? undefined : chosen)}
          flexShrink="0"
        />
      </PageHeading>
      <Grid
        templateColumns={{ base: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) 20rem' }}
        alignItems="start"
        gap="4"
      >
        <Loaded query={feed} what="your feed" rows={6} rowHeight="20">
          {(items) => (
            <Panel as="section" aria-label="Feed" pt="1" pb={feed.hasNextPage ? '4' : '1'}>
              {items.length === 0 && !feed.hasNextPage ? (
                <Empty followsAnyone={followed?.length !== 0} />
              ) : (
                <ul>
                  {items.map((item) => (
                    <FeedItem key={item.id} item={item} now={now} />
                  ))}
                </ul>
              )}
              <ShowMore list={feed}>Show earlier</ShowMore>
            </Panel>
          )}
        </Loaded>
        <Stack gap="3">
          <Suggestions />
          {Boolean(followed?.length) && (
            <LinkButton to={settingsPath('privacy')} variant="outline">
              See whom you follow
            </LinkButton>
          )}
        </Stack>
      </Grid>
    </Page>
  );
}
