import { Flex, Spinner, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';

export function Watching(): ReactNode {
  return (
    <Flex role="status" align="center" justify="center" gap="2" color="fg.muted">
      <Spinner size="xs" flexShrink="0" />
      <Text textStyle="xs" fontVariantNumeric="normal">
        Waiting for your USDC. You can close this.
      </Text>
    </Flex>
  );
}
