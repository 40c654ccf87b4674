import { Box, type BoxProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** Stands in for a trader's picture, in colours that follow from the handle. */
export function Emblem({ handle, ...rest }: BoxProps & { handle: string }): ReactNode {
  const seed = Array.from(handle).reduce(
    (sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9_973,
    7,
  );
  const [light, dark] = [(seed * 137) % 360, ((seed * 137) % 360) + 45];
  const background = `radial-gradient(circle at 30% 25%, hsl(${light} 85% 76%), hsl(${dark} 62% 48%))`;
  return (
    <Box
      aria-hidden
      flexShrink="0"
      boxSize="8"
      borderRadius="full"
      style={{ background }}
      {...rest}
    />
  );
}
