import { Box, Flex, Heading, type BoxProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

interface PanelProps extends Omit<BoxProps, 'title'> {
  title?: ReactNode;
  /** Stands at the other end of the title's row. */
  action?: ReactNode;
  /** For a card that leads somewhere: it answers to the pointer. */
  interactive?: boolean;
}

export function Panel({ title, action, interactive, children, ...rest }: PanelProps): ReactNode {
  return (
    <Box
      position="relative"
      minW="0"
      p="4"
      bg="bg.panel"
      borderWidth="1px"
      borderRadius="panel"
      boxShadow="sm"
      transitionProperty="border-color, box-shadow"
      transitionDuration="fast"
      _hover={interactive ? { borderColor: 'border.emphasized', boxShadow: 'md' } : undefined}
      {...rest}
    >
      {title && (
        <Flex align="center" justify="space-between" gap="3" mb="3">
          <Heading size="md">{title}</Heading>
          {action}
        </Flex>
      )}
      {children}
    </Box>
  );
}
