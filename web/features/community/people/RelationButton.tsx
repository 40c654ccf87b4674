import { Button, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Relation } from '#shared/community';
import { openDialog } from '../../../data/dialogs.ts';
import { useSetRelation } from '../../../data/queries/people.ts';
import { useUser } from '../../../data/session/session.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { RELATION_WORDS } from './relationWords.ts';

interface RelationButtonProps extends ButtonProps {
  handle: string;
  kind: Relation;
  /** Whether the relation holds now, so that the button ends it. */
  holds: boolean;
  onDone?: () => void;
}

export function RelationButton({
  handle,
  kind,
  holds,
  onDone,
  ...rest
}: RelationButtonProps): ReactNode {
  const user = useUser();
  const { mutate, isPending } = useSetRelation(handle, kind);
  const label = RELATION_WORDS[kind][holds ? 'end' : 'begin'];
  const onError = (error: Error): void =>
    toast.error(describeFailure(`Unable to ${label.toLowerCase()} @${handle}`, error));
  return (
    <Button
      size="sm"
      variant={kind === 'follow' && !holds ? 'solid' : 'outline'}
      flexShrink="0"
      aria-label={`${label} ${handle}`}
      loading={isPending}
      onClick={() =>
        user ? mutate(!holds, { onError, onSuccess: onDone }) : openDialog({ kind: 'login' })
      }
      {...rest}
    >
      {label}
    </Button>
  );
}
