import { Text, type TextProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** A quiet sentence or two that explain the control beside them. */
export function Prose(props: TextProps): ReactNode {
  return (
    <Text
      fontSize="sm"
      textStyle="proportional"
      color="fg.muted"
      overflowWrap="anywhere"
      {...props}
    />
  );
}
