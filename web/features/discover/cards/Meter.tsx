import { Box, type BoxProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** Draws a probability that is also written beside it. */
export function Meter({ probability, ...rest }: BoxProps & { probability: string }): ReactNode {
  return (
    <Box aria-hidden h="1.5" overflow="hidden" borderRadius="full" bg="bg.emphasized" {...rest}>
      <Box
        h="full"
        bg="colorPalette.solid"
        borderRadius="inherit"
        transition="width 0.4s ease-out"
        style={{ width: `${Number(probability) * 100}%` }}
      />
    </Box>
  );
}
