import { Box, Flex, Heading, Stack, Text } from '@chakra-ui/react';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Panel } from '../../../ui/layout/Panel.tsx';

interface StepProps {
  number: number;
  title: string;
  hint: string;
  isDone: boolean;
  children: ReactNode;
}

export function Step({ number, title, hint, isDone, children }: StepProps): ReactNode {
  return (
    <Panel p={{ base: '4', md: '6' }}>
      <Flex gap="3" mb="5">
        <Flex
          aria-hidden
          align="center"
          justify="center"
          flexShrink="0"
          boxSize="7"
          borderRadius="full"
          bg={isDone ? 'brand.solid' : 'brand.subtle'}
          color={isDone ? 'brand.contrast' : 'brand.fg'}
          textStyle="sm"
          fontWeight="semibold"
        >
          {isDone ? <Check size={16} strokeWidth={2.5} /> : number}
        </Flex>
        <Box>
          <Heading size="lg">{title}</Heading>
          <Text textStyle="sm" color="fg.muted">
            {hint}
          </Text>
        </Box>
      </Flex>
      <Stack gap="5">{children}</Stack>
    </Panel>
  );
}
