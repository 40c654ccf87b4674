import { Flex, Span, Spinner } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** Holds the place of a screen that is on its way. A short wait ends before it shows. */
export function PageSpinner(): ReactNode {
  return (
    <Flex
      role="status"
      justify="center"
      py="40"
      color="fg.subtle"
      animation="fade-in 0.3s 0.4s both"
    >
      <Spinner size="lg" animationDelay="0.4s" />
      <Span srOnly>Loading</Span>
    </Flex>
  );
}
