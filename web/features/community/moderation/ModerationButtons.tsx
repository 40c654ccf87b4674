// What stands beside a market or a comment: Report for a trader, and their own tools for an operator.
import { Button, Flex, type ButtonProps } from '@chakra-ui/react';
import { Eye, EyeOff, Flag, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommentView, MarketView } from '#shared/views';
import { openDialog } from '../../../data/dialogs.ts';
import { useUser } from '../../../data/session/session.ts';
import { ActionButton } from './ActionButton.tsx';
import { haltAction, hideAction, reportAction } from './actions.ts';

const QUIET = { size: 'xs', variant: 'ghost', color: 'fg.muted' } satisfies ButtonProps;

export function MarketModeration({ market }: { market: MarketView }): ReactNode {
  const user = useUser();
  const subject = { marketId: market.id, text: market.title };
  const report = reportAction(subject);
  if (user?.role === 'operator') {
    return (
      <Flex role="group" aria-label="Operator's tools" gap="2">
        {market.status !== 'resolved' && (
          <ActionButton action={haltAction(market)} flex="1">
            {market.halted ? <Play /> : <Pause />}
          </ActionButton>
        )}
        <ActionButton action={hideAction(subject, market.hidden)} flex="1">
          {market.hidden ? <Eye /> : <EyeOff />}
        </ActionButton>
      </Flex>
    );
  }
  return user ? (
    <ActionButton action={report} {...QUIET} alignSelf="center">
      <Flag />
    </ActionButton>
  ) : (
    <Button {...QUIET} alignSelf="center" onClick={() => openDialog({ kind: 'login' })}>
      <Flag /> {report.label}
    </Button>
  );
}

export function CommentModeration(props: { marketId: string; comment: CommentView }): ReactNode {
  const { id: commentId, author, body, deleted, hidden } = props.comment;
  const user = useUser();
  if (!user || deleted || user.handle === author) return null;

  const subject = { marketId: props.marketId, commentId, text: hidden ? 'A hidden comment' : body };
  if (user.role === 'operator') {
    return <ActionButton action={hideAction(subject, hidden)} {...QUIET} />;
  }
  return !hidden && <ActionButton action={reportAction(subject)} {...QUIET} />;
}
