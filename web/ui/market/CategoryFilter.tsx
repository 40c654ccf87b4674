import { Button, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { CATEGORIES } from '#shared/markets/categories';
import { SLIM } from '../buttons/slim.ts';
import { useChoice } from '../hooks/useChoice.ts';

const SLUGS = CATEGORIES.map(({ slug }) => slug);
const CHIPS = [{ slug: undefined, name: 'All', emoji: '' }, ...CATEGORIES];

export function useCategoryChoice(): ReturnType<typeof useChoice<string>> {
  return useChoice('category', SLUGS);
}

/** Narrows a page's figures to one category. */
export function CategoryFilter(): ReactNode {
  const [chosen, choose] = useCategoryChoice();
  return (
    <Flex
      role="group"
      aria-label="Category"
      gap="2"
      mx="-4"
      px="4"
      py="1.5"
      overflowX="auto"
      scrollbarWidth={{ base: 'none', md: 'thin' }}
    >
      {CHIPS.map(({ slug, name, emoji }) => (
        <Button
          key={name}
          size="sm"
          {...SLIM}
          variant={slug === chosen ? 'solid' : 'outline'}
          colorPalette="gray"
          px="3.5"
          borderRadius="full"
          fontWeight="medium"
          aria-pressed={slug === chosen}
          onClick={() => choose(slug)}
        >
          {emoji && <Span aria-hidden>{emoji}</Span>} {name}
        </Button>
      ))}
    </Flex>
  );
}
