import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { MessageCircle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CommentView, MarketView } from '#shared/views';
import { usePagedData } from '../../../data/cache/useData.ts';
import { openDialog } from '../../../data/dialogs.ts';
import { commentsQuery } from '../../../data/queries/comments.ts';
import { useSession, useUser } from '../../../data/session/session.ts';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Loaded, ShowMore } from '../../../ui/feedback/Loaded.tsx';
import { plural } from '../../../ui/text/plural.ts';
import { Comment } from './Comment.tsx';
import { CommentForm } from './CommentForm.tsx';

interface ThreadProps {
  market: MarketView;
  first: CommentView;
}

function Replies({ market, first, onReply }: ThreadProps & { onReply?: () => void }): ReactNode {
  const replies = usePagedData(commentsQuery, { marketId: market.id, parentId: first.id });
  return (
    <Loaded query={replies} what="the replies" rows={Math.min(first.replyCount, 3)}>
      {(list) => (
        <div>
          <Stack as="ul" gap="3">
            {list.map((reply) => (
              <li key={reply.id}>
                <Comment market={market} comment={reply} onReply={onReply} />
              </li>
            ))}
          </Stack>
          <ShowMore list={replies}>Show more replies</ShowMore>
        </div>
      )}
    </Loaded>
  );
}

function Thread({ market, first }: ThreadProps): ReactNode {
  const [showsReplies, setShowsReplies] = useState(false);
  const [isReplying, setReplying] = useState(false);
  const onReply = useUser() ? () => setReplying(true) : undefined;
  const { replyCount } = first;
  return (
    <li>
      <Comment market={market} comment={first} onReply={onReply}>
        {replyCount > 0 && (
          <Button
            size="xs"
            variant="ghost"
            colorPalette="brand"
            aria-expanded={showsReplies}
            onClick={() => setShowsReplies(!showsReplies)}
          >
            {plural(replyCount, 'reply', 'replies')}
          </Button>
        )}
      </Comment>
      <Stack
        gap="3"
        mt="2"
        ms="4"
        ps={{ base: '3', md: '7' }}
        borderStartWidth="1px"
        _empty={{ display: 'none' }}
      >
        {showsReplies && replyCount > 0 && (
          <Replies market={market} first={first} onReply={onReply} />
        )}
        {isReplying && onReply && (
          <CommentForm
            marketId={market.id}
            parentId={first.id}
            onCancel={() => setReplying(false)}
            onPosted={() => {
              setReplying(false);
              setShowsReplies(true);
            }}
          />
        )}
      </Stack>
    </li>
  );
}

export function Comments({ market }: { market: MarketView }): ReactNode {
  const { status } = useSession();
  const threads = usePagedData(commentsQuery, { marketId: market.id });
  return (
    <Stack gap="4">
      {status === 'signedIn' && <CommentForm marketId={market.id} />}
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
      <Loaded query={threads} what="the comments" rowHeight="16">
        {(list) =>
          list.length === 0 ? (
            <EmptyState
              icon={MessageCircle}
              title="No comments yet. Be the first to share your thoughts!"
              py="6"
            />
          ) : (
            <div>
              <Stack as="ul" gap="4">
                {list.map((first) => (
                  <Thread key={first.id} market={market} first={first} />
                ))}
              </Stack>
              <ShowMore list={threads}>Show more comments</ShowMore>
            </div>
          )
        }
      </Loaded>
    </Stack>
  );
}
