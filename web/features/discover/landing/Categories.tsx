import { Box, Grid, Heading, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useData } from '../../../data/cache/useData.ts';
import { useCategories } from '../../../data/queries/categories.ts';
import { categoriesQuery } from '../../../data/queries/markets.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { browsePath } from '../../../ui/paths.ts';
import { plural } from '../../../ui/text/plural.ts';

export function Categories(): ReactNode {
  const { data } = useData(categoriesQuery);
  const categories = useCategories();
  return (
    <Grid templateColumns={{ base: '1fr 1fr', sm: 'repeat(3, 1fr)', lg: 'repeat(6, 1fr)' }} gap="3">
      {categories.map(({ slug, name, emoji }) => {
        const count = data?.find((category) => category.slug === slug)?.marketCount;
        return (
          <Box key={slug} asChild minW="0" borderRadius="panel">
            <Link to={browsePath({ category: slug })}>
              <Panel interactive px="2" py="5" textAlign="center">
                <Box aria-hidden textStyle="3xl">
                  {emoji}
                </Box>
                <Heading as="h3" size="md" mt="2">
                  {name}
                </Heading>
                <Text minH="5" textStyle="sm" color="fg.muted">
                  {count !== undefined && plural(count, 'open market')}
                </Text>
              </Panel>
            </Link>
          </Box>
        );
      })}
    </Grid>
  );
}
