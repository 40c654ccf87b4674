import type { BadgeProps } from '@chakra-ui/react';
import { Suspense, type ReactNode } from 'react';
import { useUser } from '../../data/session/session.ts';
import { WaitingCount } from './lazy.ts';

/** Shows an operator, outside the console, that something waits. Traders load none of it. */
export function ConsoleBadge(props: BadgeProps): ReactNode {
  if (useUser()?.role !== 'operator') return null;
  return (
    <Suspense>
      <WaitingCount title="Waiting in the operator console" {...props} />
    </Suspense>
  );
}
