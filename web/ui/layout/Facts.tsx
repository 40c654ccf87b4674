import { Box, Flex, Stack, type BoxProps, type FlexProps, type StackProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

export function Facts(props: StackProps): ReactNode {
  return <Stack as="dl" gap="2" {...props} />;
}

/** A name and its value on one line. Belongs in a `dl`. */
export function Fact({ label, children, ...rest }: FlexProps & { label: ReactNode }): ReactNode {
  return (
    <Flex justify="space-between" align="baseline" gap="3" {...rest}>
      <Box as="dt" color="fg.muted" flexShrink="0">
        {label}
      </Box>
      <Box as="dd" minW="0" fontWeight="medium" textAlign="end" overflowWrap="anywhere">
        {children}
      </Box>
    </Flex>
  );
}

/** A name above its figure. Belongs in a `dl`. */
export function Figure({ label, children, ...rest }: BoxProps & { label: string }): ReactNode {
  return (
    <Box minW="0" {...rest}>
      <Box as="dt" textStyle="label" letterSpacing="normal" mb="0.5">
        {label}
      </Box>
      <Box as="dd" fontWeight="semibold" overflowWrap="anywhere">
        {children}
      </Box>
    </Box>
  );
}
