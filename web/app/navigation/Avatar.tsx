import { Flex, type FlexProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** The initial is drawn by CSS, so that it is no part of the text of a button around it. */
export function Avatar({ name, ...rest }: FlexProps & { name: string }): ReactNode {
  const [initial = ''] = name;
  return (
    <Flex
      aria-hidden
      as="span"
      align="center"
      justify="center"
      flexShrink="0"
      boxSize="7"
      borderRadius="full"
      bg="brand.muted"
      color="brand.fg"
      textStyle="xs"
      fontWeight="bold"
      data-initial={initial.toUpperCase()}
      _before={{ content: 'attr(data-initial)' }}
      {...rest}
    />
  );
}
