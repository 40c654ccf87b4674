import { Flex, type FlexProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** Lies across the top bar's lower edge, so that it hides nothing and moves nothing. */
export function StatusPill(props: FlexProps): ReactNode {
  return (
    <Flex
      position="absolute"
      top="100%"
      insetX="0"
      translate="0 -50%"
      align="center"
      gap="1.5"
      w="fit"
      mx="auto"
      px="2.5"
      py="1px"
      borderRadius="full"
      borderWidth="1px"
      borderColor="warning.fg/30"
      bg="warning.subtle"
      color="warning.fg"
      textStyle="xs"
      fontWeight="medium"
      fontVariantNumeric="normal"
      pointerEvents="none"
      // The narrowest phones have room only for the words.
      css={{ '@media (width < 22.5rem)': { '& svg': { display: 'none' } } }}
      {...props}
    />
  );
}
