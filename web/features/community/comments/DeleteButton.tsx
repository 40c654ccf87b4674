import { Button, Input } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { useDeleteComment } from '../../../data/queries/comments.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';

interface DeleteButtonProps {
  marketId: string;
  commentId: string;
  /** An operator must say why they delete someone else's comment. */
  needsReason: boolean;
}

/** Asks once more, since a deleted comment is gone for good. */
export function DeleteButton({ marketId, commentId, needsReason }: DeleteButtonProps): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const { register, control } = useForm({ defaultValues: { reason: '' } });
  const { mutate, isPending } = useDeleteComment(marketId);
  const reason = useWatch({ control, name: 'reason' }).trim() || undefined;
  const onError = (error: Error): void =>
    toast.error(describeFailure('Unable to delete the comment', error));
  return (
    <>
      <Button
        size="xs"
        variant="ghost"
        color="fg.muted"
        disabled={isPending}
        onClick={() => setAsking(!isAsking)}
      >
        {isAsking ? 'Keep' : 'Delete'}
      </Button>
      {isAsking && needsReason && (
        <Input
          size="sm"
          flex="1 0 10rem"
          mx="2"
          aria-label="Reason for deleting"
          placeholder="Reason for deleting"
          maxLength={MAX_LENGTH.reason}
          {...register('reason')}
        />
      )}
      {isAsking && (
        <Button
          size="xs"
          variant="subtle"
          colorPalette="no"
          disabled={needsReason && !reason}
          loading={isPending}
          loadingText="Deleting..."
          onClick={() => mutate({ commentId, reason }, { onError })}
        >
          Delete for good
        </Button>
      )}
    </>
  );
}
