import { Box, Flex, Stack, type BoxProps, type FlexProps, type StackProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

export function Facts(props: StackProps): ReactNode {
  return <Stack as="dl" gap="2" {...props} />;
}

/** A name and its value on one line, or on two where the value would break. Belongs in a `dl`. */
export function Fact({ label, children, ...rest }: FlexProps & { label: ReactNode }): ReactNode {
  return (
    <Flex justify="space-between" align="baseline" wrap="wrap" columnGap="3" {...rest}>
      <Box as="dt" color="fg.muted">
        {label}
      </Box>
      <Box as="dd" flex="1 1 0" maxW="full" fontWeight="medium" textAlign="end">
        {children}
      </Box>
    </Flex>
  );
}

/** A name above its figure, and never narrower than that. Belongs in a `dl`. */
export function Figure({ label, children, ...rest }: BoxProps & { label: string }): ReactNode {
  return (
    <Box maxW="full" {...rest}>
      <Box as="dt" textStyle="label" letterSpacing="normal" mb="0.5">
        {label}
      </Box>
      <Box as="dd" fontWeight="semibold">
        {children}
      </Box>
    </Box>
  );
}
