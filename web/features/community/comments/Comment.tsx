import { Box, Button, Flex, Span, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { CommentView, MarketView } from '#shared/views';
import { useUser } from '../../../data/session/session.ts';
import { useNow } from '../../../ui/hooks/useNow.ts';
import { OutcomeBadge } from '../../../ui/market/OutcomeBadge.tsx';
import { formatDateTime, formatShares, formatTimeAgo } from '../../../ui/text/format.ts';
import { UserText } from '../../../ui/text/UserText.tsx';
import { CommentModeration } from '../moderation/ModerationButtons.tsx';
import { Emblem } from '../people/Emblem.tsx';
import { TraderLink } from '../people/TraderLink.tsx';
import { DeleteButton } from './DeleteButton.tsx';
import { LikeButton } from './LikeButton.tsx';

interface CommentProps {
  market: MarketView;
  comment: CommentView;
  /** It has gone since it was shown. */
  isRemoved?: boolean;
  onReply?: () => void;
  /** More for the row of actions. */
  children?: ReactNode;
}

const QUIET = { size: 'xs', variant: 'ghost', color: 'fg.muted' } as const;

/** Stands where a comment is not shown. */
function Absent({ why, children }: { why: string; children?: ReactNode }): ReactNode {
  return (
    <Flex as="article" gap="3">
      <Box boxSize="8" flexShrink="0" borderRadius="full" bg="bg.muted" />
      <Flex flex="1" minW="0" wrap="wrap" align="center" columnGap="1">
        <Text textStyle="sm" color="fg.muted">
          {why}
        </Text>
        {children}
      </Flex>
    </Flex>
  );
}

export function Comment({
  market,
  comment,
  isRemoved,
  onReply,
  children,
}: CommentProps): ReactNode {
  const { author, authorPosition: held, createdAt } = comment;
  const [showsMuted, setShowsMuted] = useState(false);
  const user = useUser();
  const now = useNow();
  const moderation = <CommentModeration marketId={market.id} comment={comment} />;

  if (isRemoved) return <Absent why="This comment was removed." />;
  if (author === null) {
    return (
      <Absent why={`This comment was ${comment.deleted ? 'deleted' : 'hidden by an operator'}.`}>
        {children}
        {moderation}
      </Absent>
    );
  }
  if (comment.authorIsMuted && !showsMuted) {
    return (
      <Absent why="From someone you muted or blocked.">
        <Button {...QUIET} onClick={() => setShowsMuted(true)}>
          Show
        </Button>
        {children}
      </Absent>
    );
  }

  const outcome = market.outcomes.find(({ id }) => id === held?.outcomeId);
  const isOwn = user?.handle === author;
  return (
    <Flex as="article" gap="3">
      <Emblem handle={author} />
      <Box flex="1" minW="0">
        <Flex wrap="wrap" align="center" columnGap="2" rowGap="0.5" textStyle="sm">
          <TraderLink handle={author} demo={comment.authorIsDemo} />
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
        <UserText mt="0.5" fontSize="sm">
          {comment.body}
        </UserText>
        <Flex wrap="wrap" align="center" rowGap="1" ms="-2.5">
          <LikeButton key={user?.id} marketId={market.id} comment={comment} />
          {onReply && (
            <Button {...QUIET} onClick={onReply}>
              Reply
            </Button>
          )}
          {moderation}
          {(isOwn || user?.role === 'operator') && (
            <DeleteButton marketId={market.id} commentId={comment.id} needsReason={!isOwn} />
          )}
          {children}
        </Flex>
      </Box>
    </Flex>
  );
}
