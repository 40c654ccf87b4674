import { Flex, Grid } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { settingsPath } from '../../../ui/paths.ts';
import { SECTIONS, type Section } from './sections.tsx';

/** Tiles on a phone, so that every section is in sight and one tap away; a column when wider. */
export function SectionLinks({ current }: { current: Section }): ReactNode {
  return (
    <Grid
      as="nav"
      aria-label="Settings"
      templateColumns={{ base: 'repeat(4, minmax(0, 1fr))', md: '1fr' }}
      gap={{ base: '2', md: '1' }}
      position={{ md: 'sticky' }}
      top="24"
    >
      {SECTIONS.map(({ slug, label, Icon }) => (
        <Flex
          key={label}
          asChild
          direction={{ base: 'column', md: 'row' }}
          align="center"
          gap={{ base: '1', md: '3' }}
          px={{ base: '1', md: '3' }}
          py="2.5"
          borderRadius="panel"
          borderWidth={{ base: '1px', md: '0' }}
          bg={{ base: 'bg.panel', md: 'transparent' }}
          color="fg.muted"
          fontSize={{ base: 'xs', md: 'sm' }}
          fontWeight="medium"
          _hover={{ color: 'fg' }}
          _currentPage={{ bg: 'brand.subtle', borderColor: 'brand.border', color: 'brand.fg' }}
        >
          <Link
            to={settingsPath(slug)}
            replace
            aria-current={slug === current.slug ? 'page' : undefined}
          >
            <Icon size={18} />
            {label}
          </Link>
        </Flex>
      ))}
    </Grid>
  );
}
