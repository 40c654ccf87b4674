import { Box, type BoxProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** Text for a program or a terminal. It wraps, so that a phone shows all of it. */
export function CodeBlock(props: BoxProps): ReactNode {
  return (
    <Box
      as="pre"
      p="3"
      bg="bg.muted"
      borderRadius="control"
      fontFamily="mono"
      fontSize="xs"
      whiteSpace="pre-wrap"
      overflowWrap="anywhere"
      {...props}
    />
  );
}
