import { Button } from '@chakra-ui/react';
import { Heart } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommentView } from '#shared/views';
import { openDialog } from '../../../data/dialogs.ts';
import { useLike } from '../../../data/queries/comments.ts';
import { useUser } from '../../../data/session/session.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { formatCount } from '../../../ui/text/format.ts';

/** Shows a tap at once, and undoes it if it fails. */
export function LikeButton({
  marketId,
  comment,
}: {
  marketId: string;
  comment: CommentView;
}): ReactNode {
  const user = useUser();
  const { mutate, variables, isError } = useLike(marketId, comment.id);
  const liked = isError ? comment.liked : (variables ?? comment.liked);
  const count = comment.likeCount - Number(comment.liked) + Number(liked);
  const onError = (error: Error): void =>
    toast.error(describeFailure('Unable to save your like', error));
  return (
    <Button
      size="xs"
      variant="ghost"
      color={liked ? 'brand.fg' : 'fg.muted'}
      aria-label={count > 0 ? `Like, ${formatCount(count)} so far` : 'Like'}
      aria-pressed={liked}
      onClick={() => (user ? mutate(!liked, { onError }) : openDialog({ kind: 'login' }))}
    >
      <Heart fill={liked ? 'currentColor' : 'none'} />
      {count > 0 && formatCount(count)}
    </Button>
  );
}
