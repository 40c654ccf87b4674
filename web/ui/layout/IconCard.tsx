import { Flex, Heading, Text } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Panel } from './Panel.tsx';

export interface IconCardProps {
  icon: LucideIcon;
  title: string;
  titleAs?: 'h2' | 'h3';
  children: ReactNode;
}

/** One point of an explanation. */
export function IconCard({
  icon: Icon,
  title,
  titleAs = 'h3',
  children,
}: IconCardProps): ReactNode {
  return (
    <Panel p={{ base: '5', md: '6' }}>
      <Flex
        direction={{ base: 'row', md: 'column' }}
        align={{ base: 'center', md: 'flex-start' }}
        gap={{ base: '3', md: '5' }}
      >
        <Flex p="2.5" borderRadius="control" bg="brand.subtle" color="brand.fg">
          <Icon size={20} />
        </Flex>
        <Heading as={titleAs} size="lg">
          {title}
        </Heading>
      </Flex>
      <Text mt="2" fontSize="sm" textStyle="prose" color="fg.muted">
        {children}
      </Text>
    </Panel>
  );
}
