import { Badge, Flex, Heading } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { formatCount } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';

interface ListHeadingProps {
  title: string;
  as?: 'h1' | 'h2';
  /** Left out until it is known. */
  count?: number;
  /** There are more than were counted. */
  hasMore?: boolean;
  /** Stands at the other end of the row. */
  children?: ReactNode;
}

export function ListHeading({
  title,
  as = 'h1',
  count,
  hasMore,
  children,
}: ListHeadingProps): ReactNode {
  const isPage = as === 'h1';
  return (
    <Flex
      align="center"
      justify="space-between"
      wrap="wrap"
      gap="3"
      minH="10"
      mb={isPage ? '4' : '2'}
    >
      <Flex align="center" gap="2.5" minW="0">
        <Heading as={as} size={isPage ? { base: 'xl', md: '2xl' } : 'lg'} lineClamp={2}>
          {title}
        </Heading>
        <span aria-live={isPage ? 'polite' : undefined}>
          {count !== undefined && (
            <Badge display="flex" borderRadius="full" px="2.5">
              {hasMore ? `${formatCount(count)}+ markets` : plural(count, 'market')}
            </Badge>
          )}
        </span>
      </Flex>
      {children}
    </Flex>
  );
}
