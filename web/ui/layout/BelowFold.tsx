import { Box, type BoxProps } from '@chakra-ui/react';
import { Suspense, useDeferredValue, type ReactNode } from 'react';
import { useIsReturning } from '../hooks/useIsReturning.ts';
import { skippedIfFar } from './skippedIfFar.ts';

interface BelowFoldProps extends Omit<BoxProps, 'height'> {
  /** The most that it can be tall on a phone. */
  height: string;
}

/**
 * What a first screen does not show: React draws it once that is done. On the way back it is drawn
 * at once and whole, so that the browser finds the old place.
 */
export function BelowFold({ height, children, ...rest }: BelowFoldProps): ReactNode {
  const isReturning = useIsReturning();
  const isDue = useDeferredValue(true, isReturning);
  const room = <Box aria-busy h={height} />;
  return (
    <Box css={isReturning ? undefined : skippedIfFar(height)} {...rest}>
      <Suspense fallback={room}>{isDue ? children : room}</Suspense>
    </Box>
  );
}
