import { Button, Stack, type ButtonProps } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { CommentView, MarketView } from '#shared/views';
import { usePagedData } from '../../../data/cache/useData.ts';
import { commentsQuery } from '../../../data/queries/comments.ts';
import { useUser } from '../../../data/session/session.ts';
import { Loaded, ShowMore } from '../../../ui/feedback/Loaded.tsx';
import { plural } from '../../../ui/text/plural.ts';
import { Comment } from './Comment.tsx';
import { CommentForm } from './CommentForm.tsx';
import { oldestFirst } from './order.ts';
import { useSteadyList } from './useSteadyList.ts';

interface ThreadProps {
  market: MarketView;
  first: CommentView;
  isRemoved?: boolean;
  startsOpen?: boolean;
}

const TOGGLE = { size: 'xs', variant: 'ghost', colorPalette: 'brand' } satisfies ButtonProps;

export function Thread({ market, first, isRemoved, startsOpen = false }: ThreadProps): ReactNode {
  const { id: parentId, replyCount } = first;
  const [isOpen, setOpen] = useState(startsOpen);
  const [answered, setAnswered] = useState<CommentView>();
  const isSignedIn = useUser() !== null;
  const replies = usePagedData(
    commentsQuery,
    { marketId: market.id, parentId },
    { enabled: isOpen },
  );
  const { shown, waiting, catchUp, fetchNextPage } = useSteadyList(replies, oldestFirst, {
    holdsEmpty: true,
  });
  const hasReplies = replies.data ? shown.length > 0 : replyCount > 0;
  const replyTo = (comment: CommentView): (() => void) | undefined =>
    isSignedIn ? () => setAnswered(comment) : undefined;

  function show(open: boolean): void {
    setOpen(open);
    catchUp();
  }
  return (
    <>
      <Comment market={market} comment={first} isRemoved={isRemoved} onReply={replyTo(first)}>
        {isOpen && waiting > 0 ? (
          <Button {...TOGGLE} variant="subtle" onClick={catchUp}>
            Show {plural(waiting, 'new reply', 'new replies')}
          </Button>
        ) : (
          replyCount > 0 && (
            <Button {...TOGGLE} aria-expanded={isOpen} onClick={() => show(!isOpen)}>
              {plural(replyCount, 'reply', 'replies')}
            </Button>
          )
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
        {isOpen && hasReplies && !isRemoved && (
          <Loaded query={replies} what="the replies" rows={Math.min(replyCount, 3)}>
            {() => (
              <div>
                <Stack as="ul" gap="3">
                  {shown.map(({ item, isRemoved: isGone }) => (
                    <li key={item.id}>
                      <Comment
                        market={market}
                        comment={item}
                        isRemoved={isGone}
                        onReply={replyTo(item)}
                      />
                    </li>
                  ))}
                </Stack>
                <ShowMore list={{ ...replies, fetchNextPage }}>Show more replies</ShowMore>
              </div>
            )}
          </Loaded>
        )}
        {answered && isSignedIn && (
          <CommentForm
            marketId={market.id}
            answered={answered}
            onCancel={() => setAnswered(undefined)}
            onPosted={() => {
              setAnswered(undefined);
              show(true);
            }}
          />
        )}
      </Stack>
    </>
  );
}
