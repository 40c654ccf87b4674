import { Badge, Box, Button, Center, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { CommentView, MarketView } from '#shared/views';
import { useUser } from '../../../data/session/session.ts';
import { useNow } from '../../../ui/hooks/useNow.ts';
import { OutcomeBadge } from '../../../ui/market/OutcomeBadge.tsx';
import { formatDateTime, formatShares, formatTimeAgo } from '../../../ui/text/format.ts';
import { UserText } from '../../../ui/text/UserText.tsx';
import { CommentModeration } from '../moderation/ModerationButtons.tsx';
import { DeleteButton } from './DeleteButton.tsx';

interface CommentProps {
  market: MarketView;
  comment: CommentView;
  onReply?: () => void;
  /** More for the row of actions. */
  children?: ReactNode;
}

export function Comment({ market, comment, onReply, children }: CommentProps): ReactNode {
  const { author, authorPosition: held, createdAt, deleted, hidden } = comment;
  const isGone = deleted || hidden;
  const user = useUser();
  const now = useNow();
  const outcome = market.outcomes.find(({ id }) => id === held?.outcomeId);
  const isOwn = user?.handle === author;
  const mayDelete = !isGone && (isOwn || user?.role === 'operator');
  return (
    <Flex as="article" gap="3">
      <Center
        aria-hidden
        boxSize="8"
        flexShrink="0"
        borderRadius="full"
        colorPalette={isGone ? 'gray' : 'brand'}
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
            <Span fontWeight="semibold" textStyle="proportional" truncate>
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
        <UserText mt="0.5" fontSize="sm" color={isGone ? 'fg.muted' : undefined}>
          {isGone
            ? `This comment was ${deleted ? 'deleted' : 'hidden by an operator'}.`
            : comment.body}
        </UserText>
        <Flex wrap="wrap" align="center" rowGap="1" ms="-2.5">
          {children}
          {onReply && !isGone && (
            <Button size="xs" variant="ghost" color="fg.muted" onClick={onReply}>
              Reply
            </Button>
          )}
          <CommentModeration marketId={market.id} comment={comment} />
          {mayDelete && (
            <DeleteButton marketId={market.id} commentId={comment.id} needsReason={!isOwn} />
          )}
        </Flex>
      </Box>
    </Flex>
  );
}
