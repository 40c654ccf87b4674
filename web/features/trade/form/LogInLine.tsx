import { Button, Flex } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Order } from '../order/useOrder.ts';

/** For a visitor who has an account. The form's own button leads to sign-up. */
export function LogInLine({ order, children }: { order: Order; children: string }): ReactNode {
  return (
    <Flex align="center" justify="center" wrap="wrap" textStyle="xs" color="fg.muted">
      {children} Have an account?
      <Button variant="plain" size="xs" px="1.5" onClick={() => order.signIn('login')}>
        Log In
      </Button>
    </Flex>
  );
}
