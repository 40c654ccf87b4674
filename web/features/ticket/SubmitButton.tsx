import { Button, Spinner, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useIsOffline } from '../../data/offline/connection.ts';
import type { Order } from './useOrder.ts';

/** While it waits for a quote it is inert, but keeps its look and its place in the tab order. */
export function SubmitButton({
  order,
  children,
  ...rest
}: ButtonProps & { order: Order }): ReactNode {
  const isOffline = useIsOffline();
  const isUnusable = isOffline || order.terms === null || order.quoteError !== null;
  const isWaiting = !isUnusable && !order.isReady;
  return (
    <Button
      type="submit"
      size="lg"
      w="full"
      gap="1"
      disabled={isUnusable}
      aria-disabled={isWaiting || undefined}
      _disabled={isWaiting ? { opacity: 1, cursor: 'progress' } : undefined}
      {...rest}
    >
      {order.isSending && <Spinner size="sm" me="1" />}
      {children}
    </Button>
  );
}
