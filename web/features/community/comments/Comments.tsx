import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { MessageCircle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CommentSort } from '#shared/community';
import type { MarketView } from '#shared/views';
import { usePagedData } from '../../../data/cache/useData.ts';
import { openDialog } from '../../../data/dialogs.ts';
import { commentsQuery } from '../../../data/queries/comments.ts';
import { useSession } from '../../../data/session/session.ts';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Loaded, ShowMore } from '../../../ui/feedback/Loaded.tsx';
import { Segmented, type Segment } from '../../../ui/forms/Segmented.tsx';
import { plural } from '../../../ui/text/plural.ts';
import { CommentForm } from './CommentForm.tsx';
import { ORDERS } from './order.ts';
import { Thread } from './Thread.tsx';
import { useSteadyList } from './useSteadyList.ts';

const SORTS: Segment<CommentSort>[] = [
  { value: 'newest', label: 'Newest' },
  { value: 'top', label: 'Top' },
];

export function Comments({ market }: { market: MarketView }): ReactNode {
  const { status } = useSession();
  const [sort, setSort] = useState<CommentSort>('newest');
  const threads = usePagedData(commentsQuery, { marketId: market.id, sort });
  const { shown, waiting, catchUp, fetchNextPage } = useSteadyList(threads, ORDERS[sort]);

  function showBy(chosen: CommentSort): void {
    setSort(chosen);
    catchUp();
  }
  return (
    <Stack gap="4">
      {status === 'signedIn' && (
        <CommentForm marketId={market.id} onPosted={() => showBy('newest')} />
      )}
      {status === 'signedOut' && (
        <Flex
          align="center"
          justify="space-between"
          gap="3"
          p="2"
          ps="3"
          borderRadius="control"
          bg="bg.subtle"
        >
          <Text textStyle="sm" color="fg.muted">
            Join the discussion.
          </Text>
          <Button size="sm" variant="outline" onClick={() => openDialog({ kind: 'login' })}>
            Log in to comment
          </Button>
        </Flex>
      )}
      {(shown.length > 0 || sort !== 'newest') && (
        <Flex align="center" justify="space-between" gap="3" minH="11">
          <Segmented
            label="Sort comments"
            size="sm"
            options={SORTS}
            value={sort}
            onChange={showBy}
          />
          <div aria-live="polite">
            {waiting > 0 && (
              <Button size="xs" variant="subtle" colorPalette="brand" onClick={catchUp}>
                Show {plural(waiting, 'new comment')}
              </Button>
            )}
          </div>
        </Flex>
      )}
      <Loaded query={threads} what="the comments" rowHeight="16">
        {() =>
          shown.length === 0 ? (
            <EmptyState
              icon={MessageCircle}
              title="No comments yet. Be the first to share your thoughts!"
              py="6"
            />
          ) : (
            <div>
              <Stack as="ul" gap="4">
                {shown.map(({ item, isRemoved }) => (
                  <li key={item.id}>
                    <Thread market={market} first={item} isRemoved={isRemoved} />
                  </li>
                ))}
              </Stack>
              <ShowMore list={{ ...threads, fetchNextPage }}>Show more comments</ShowMore>
            </div>
          )
        }
      </Loaded>
    </Stack>
  );
}
