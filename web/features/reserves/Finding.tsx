import { Flex, Text } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export function Small({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text fontSize="sm" textStyle="prose" color="fg.muted">
      {children}
    </Text>
  );
}

export function Finding(props: {
  icon: LucideIcon;
  palette: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Flex
      role="status"
      align="center"
      gap="2.5"
      p="3"
      borderRadius="control"
      colorPalette={props.palette}
      bg="colorPalette.subtle"
      color="colorPalette.fg"
      fontWeight="semibold"
    >
      <props.icon size={20} style={{ flexShrink: 0 }} /> {props.children}
    </Flex>
  );
}
