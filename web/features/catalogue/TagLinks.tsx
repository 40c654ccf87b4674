import { Flex, type FlexProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { browsePath } from '../../ui/paths.ts';

export function TagLinks({ tags, ...rest }: FlexProps & { tags: string[] }): ReactNode {
  if (tags.length === 0) return null;
  return (
    <Flex as="nav" aria-label="Tags" wrap="wrap" gap="2" {...rest}>
      {tags.map((tag) => (
        <AppLink
          key={tag}
          to={browsePath({ tag })}
          px="3"
          py="1.5"
          borderWidth="1px"
          borderRadius="full"
          color="fg.muted"
          textStyle="sm"
          overflowWrap="anywhere"
          _hover={{ color: 'fg', borderColor: 'border.emphasized' }}
        >
          #{tag}
        </AppLink>
      ))}
    </Flex>
  );
}
