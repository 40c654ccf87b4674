import { Box, Flex, Stack, type StackProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

export function Facts(props: StackProps): ReactNode {
  return <Stack as="dl" gap="2" {...props} />;
}

export function Fact({ name, children }: { name: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Flex justify="space-between" align="baseline" gap="4">
      <Box as="dt" color="fg.muted">
        {name}
      </Box>
      <Box as="dd" fontWeight="medium" textAlign="end" overflowWrap="anywhere" textWrap="balance">
        {children}
      </Box>
    </Flex>
  );
}
