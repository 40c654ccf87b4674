import { Button, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useCategories } from '../../data/queries/categories.ts';
import { SLIM } from '../../ui/buttons/slim.ts';
import { useChoice } from '../../ui/hooks/useChoice.ts';

const ALL = { slug: undefined, name: 'All', emoji: '' };

export function useCategoryChoice(): ReturnType<typeof useChoice<string>> {
  const slugs = useCategories().map(({ slug }) => slug);
  return useChoice('category', slugs);
}

/** Narrows a page's figures to one category. */
export function CategoryFilter(): ReactNode {
  const [chosen, choose] = useCategoryChoice();
  const chips = [ALL, ...useCategories()];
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
      {chips.map(({ slug, name, emoji }) => (
        <Button
          key={slug ?? ''}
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
