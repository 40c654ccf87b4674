import { Button, chakra, Flex, Span, Textarea } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import type { CommentView } from '#shared/views';
import { usePostComment } from '../../../data/queries/comments.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { lengthOf } from '../../../ui/forms/textLength.ts';

interface CommentFormProps {
  marketId: string;
  /** The comment that this replies to. */
  answered?: CommentView;
  onPosted?: () => void;
  onCancel?: () => void;
}

const COUNT_DOWN_FROM = 200;

export function CommentForm({
  marketId,
  answered,
  onPosted,
  onCancel,
}: CommentFormProps): ReactNode {
  const parentId = answered?.id;
  const { register, handleSubmit, control, reset } = useForm({ defaultValues: { body: '' } });
  const { mutate, isPending } = usePostComment(marketId);
  const length = lengthOf(useWatch({ control, name: 'body' }));
  const room = MAX_LENGTH.comment - length;

  const submit = handleSubmit(({ body }) => {
    mutate(
      { body, parentId },
      {
        onSuccess() {
          reset();
          onPosted?.();
        },
        onError: (error) => toast.error(describeFailure('Unable to post your comment', error)),
      },
    );
  });

  return (
    <chakra.form onSubmit={(event) => void submit(event)}>
      <Textarea
        aria-label={parentId ? 'Your reply' : 'Your comment'}
        placeholder={answered ? `Reply to ${answered.author ?? ''}` : 'Share your thoughts'}
        autoFocus={parentId !== undefined}
        aria-invalid={room < 0}
        readOnly={isPending}
        display="block"
        {...register('body')}
      />
      <Flex align="center" gap="2" mt="2">
        <Span flex="1" aria-live="polite" textStyle="xs" color={room < 0 ? 'fg.error' : 'fg.muted'}>
          {room < COUNT_DOWN_FROM && `${length} of at most ${MAX_LENGTH.comment} characters`}
        </Span>
        {onCancel && (
          <Button size="sm" variant="ghost" onClick={onCancel}>
            Cancel
          </Button>
        )}
        <Button
          type="submit"
          size="sm"
          px="4"
          disabled={length === 0 || room < 0}
          loading={isPending}
          loadingText="Posting..."
        >
          {parentId ? 'Post reply' : 'Post'}
        </Button>
      </Flex>
    </chakra.form>
  );
}
