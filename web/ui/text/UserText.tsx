import { Text, type TextProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** Paragraphs that someone typed, with their line breaks. */
export function UserText(props: TextProps): ReactNode {
  return <Text textStyle="prose" whiteSpace="pre-wrap" overflowWrap="anywhere" {...props} />;
}
