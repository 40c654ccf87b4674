import { Button, Spinner, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useIsOffline } from '../../data/offline/connection.ts';
import type { Order } from './useOrder.ts';

interface SubmitButtonProps extends ButtonProps {
  order: Order;
  isPaused?: boolean;
}

/** While it waits for a quote it is inert, but keeps its look and its place in the tab order. */
export function SubmitButton({ order, isPaused, children, ...rest }: SubmitButtonProps): ReactNode {
  const isOffline = useIsOffline();
  const isUnusable = isOffline || isPaused || order.terms === null || order.quoteError !== null;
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
