import { Badge, Box, Button, Center, Flex, Span } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { CommentView, MarketView } from '#shared/views';
import { useDeleteComment } from '../../data/comments.ts';
import { useUser } from '../../data/session.ts';
import { explainError } from '../../ui/explainError.ts';
import { formatDateTime, formatShares, formatTimeAgo } from '../../ui/format.ts';
import { OutcomeBadge } from '../../ui/OutcomeBadge.tsx';
import { toast } from '../../ui/toast.ts';
import { useNow } from '../../ui/useNow.ts';
import { UserText } from '../../ui/UserText.tsx';

interface CommentProps {
  market: MarketView;
  comment: CommentView;
  onReply?: () => void;
  /** More for the row of actions. */
  children?: ReactNode;
}

const QUIET = { size: 'xs', variant: 'ghost', color: 'fg.muted' } as const;

/** Asks once more, since a deleted comment is gone for good. */
function DeleteButton({ marketId, commentId }: { marketId: string; commentId: string }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const { mutate, isPending } = useDeleteComment(marketId);
  const onError = (error: Error): void =>
    toast.error({ title: 'Unable to delete the comment', description: explainError(error) });
  return (
    <>
      <Button {...QUIET} disabled={isPending} onClick={() => setAsking(!isAsking)}>
        {isAsking ? 'Keep' : 'Delete'}
      </Button>
      {isAsking && (
        <Button
          size="xs"
          variant="subtle"
          colorPalette="no"
          loading={isPending}
          onClick={() => mutate(commentId, { onError })}
        >
          Delete for good
        </Button>
      )}
    </>
  );
}

export function Comment({ market, comment, onReply, children }: CommentProps): ReactNode {
  const { author, authorPosition: held, createdAt, deleted } = comment;
  const user = useUser();
  const now = useNow();
  const outcome = market.outcomes.find(({ id }) => id === held?.outcomeId);
  const mayDelete = !deleted && (user?.handle === author || user?.role === 'operator');
  return (
    <Flex as="article" gap="3">
      <Center
        aria-hidden
        boxSize="8"
        flexShrink="0"
        borderRadius="full"
        colorPalette={deleted ? 'gray' : 'brand'}
        bg="colorPalette.subtle"
        color="colorPalette.fg"
        textStyle="sm"
        fontWeight="semibold"
      >
        {author?.charAt(0).toUpperCase()}
      </Center>
      <Box flex="1" minW="0">
        <Flex wrap="wrap" align="center" columnGap="2" rowGap="0.5" textStyle="sm">
          {author && (
            <Span fontWeight="semibold" textStyle="words" truncate>
              {author}
            </Span>
          )}
          {comment.authorIsDemo && <Badge size="sm">Demo</Badge>}
          {held && outcome && (
            <OutcomeBadge
              size="sm"
              outcome={outcome}
              position={held.position}
              outcomeCount={market.outcomes.length}
            >
              · {formatShares(held.shares)} shares
            </OutcomeBadge>
          )}
          <Span textStyle="xs" color="fg.muted" title={formatDateTime(createdAt)}>
            {formatTimeAgo(createdAt, now)}
          </Span>
        </Flex>
        <UserText mt="0.5" fontSize="sm" color={deleted ? 'fg.muted' : undefined}>
          {deleted ? 'This comment was deleted.' : comment.body}
        </UserText>
        <Flex wrap="wrap" ms="-2.5">
          {children}
          {onReply && !deleted && (
            <Button {...QUIET} onClick={onReply}>
              Reply
            </Button>
          )}
          {mayDelete && <DeleteButton marketId={market.id} commentId={comment.id} />}
        </Flex>
      </Box>
    </Flex>
  );
}
