import { Box, Flex, Heading, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';

interface PageHeadingProps {
  title: string;
  lead: ReactNode;
  /** Controls, which stand beside the title or, on a phone, under it. */
  children?: ReactNode;
}

export function PageHeading({ title, lead, children }: PageHeadingProps): ReactNode {
  return (
    <Flex
      direction={{ base: 'column', md: 'row' }}
      align={{ md: 'center' }}
      justify="space-between"
      gap="3"
      mb="4"
    >
      <Box minW="0">
        <Heading as="h1" size={{ base: '2xl', md: '3xl' }}>
          {title}
        </Heading>
        <Text mt="1" fontSize="sm" textStyle="proportional" color="fg.muted">
          {lead}
        </Text>
      </Box>
      {children}
    </Flex>
  );
}
