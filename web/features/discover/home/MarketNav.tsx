import { Button, Flex, Span } from '@chakra-ui/react';
import { Bookmark, Flame } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useCategories } from '../../../data/queries/categories.ts';
import { useUser } from '../../../data/session/session.ts';
import { SLIM } from '../../../ui/buttons/slim.ts';
import { useIsPhone } from '../../../ui/hooks/useIsPhone.ts';
import { browsePath, type BrowseQuery } from '../../../ui/paths.ts';

interface MarketNavProps {
  /** `trending`, `watchlist`, `all` or a category's slug. */
  current: string;
  /** A search and its order stay when the category changes. */
  query?: BrowseQuery;
}

export function MarketNav({ current, query }: MarketNavProps): ReactNode {
  const isPhone = useIsPhone();
  // On a phone these two are in the tab bar.
  const hasOwnLists = useUser() !== null && !isPhone;
  const categories = useCategories();
  const row = useRef<HTMLDivElement>(null);

  // On a phone the row scrolls, and the chosen chip may lie past its edge.
  useEffect(() => {
    const chosen = row.current?.querySelector<HTMLElement>('[aria-current]');
    if (!row.current || !chosen) return;
    row.current.scrollLeft = chosen.offsetLeft - (row.current.clientWidth - chosen.offsetWidth) / 2;
  }, [current, hasOwnLists]);

  const chip = (id: string, to: string, label: string, icon?: ReactNode): ReactNode => (
    <Button
      key={id}
      asChild
      size="sm"
      {...SLIM}
      variant={id === current ? 'solid' : 'outline'}
      colorPalette="gray"
      px="3.5"
      borderRadius="full"
      fontWeight="medium"
    >
      <Link to={to} aria-current={id === current ? 'page' : undefined}>
        {icon} {label}
      </Link>
    </Button>
  );

  return (
    <Flex
      as="nav"
      ref={row}
      aria-label="Categories"
      position="relative"
      gap="2"
      mx="-4"
      mt={{ base: '-2', md: '-3' }}
      mb={{ base: '2', md: '5' }}
      px="4"
      py="1"
      overflowX="auto"
      scrollbarWidth={{ base: 'none', md: 'thin' }}
    >
      {hasOwnLists && chip('trending', '/', 'Trending', <Flame />)}
      {hasOwnLists && chip('watchlist', '/watchlist', 'Watchlist', <Bookmark />)}
      {chip('all', browsePath({ ...query, category: undefined }), 'All')}
      {categories.map(({ slug, name, emoji }) =>
        chip(
          slug,
          browsePath({ ...query, category: slug }),
          name,
          <Span aria-hidden>{emoji}</Span>,
        ),
      )}
    </Flex>
  );
}
