import { Flex, type BadgeProps, type FlexProps } from '@chakra-ui/react';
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

/** Puts the badge on a button's corner. It stays outside the button, whose label does not say it. */
export function WithConsoleBadge({ children, ...box }: FlexProps): ReactNode {
  return (
    <Flex position="relative" flexShrink="0" {...box}>
      {children}
      <ConsoleBadge position="absolute" top="-0.5" insetStart="6" pointerEvents="none" />
    </Flex>
  );
}
