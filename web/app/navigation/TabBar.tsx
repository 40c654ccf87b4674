import { Flex } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { NavLink, useMatch } from 'react-router-dom';
import { useUser } from '../../data/session/session.ts';
import { UnreadBadge } from './InboxLink.tsx';
import { MARKETS, NOTICES, PORTFOLIO, TRENDING, WATCHLIST } from './navItems.ts';

/** A trader's main screens, under the thumb. The market page has its own bar there. */
export function TabBar(): ReactNode {
  const user = useUser();
  const isMarketPage = useMatch('/market/:id') !== null;
  if (!user || isMarketPage) return null;
  return (
    <Flex
      as="nav"
      aria-label="Main"
      hideFrom="md"
      position="fixed"
      bottom="0"
      insetX="0"
      zIndex="sticky"
      pb="env(safe-area-inset-bottom)"
      bg="bg.panel"
      borderTopWidth="1px"
    >
      {[TRENDING, MARKETS, WATCHLIST, PORTFOLIO, NOTICES].map(({ to, label, Icon }) => (
        <Flex
          key={to}
          asChild
          position="relative"
          direction="column"
          align="center"
          justify="center"
          flex="1"
          gap="1"
          h="14"
          color="fg.muted"
          textStyle="2xs"
          fontWeight="medium"
          _currentPage={{ color: 'brand.fg', fontWeight: 'bold', '& svg': { strokeWidth: 2.5 } }}
          _focusVisible={{ outlineOffset: '-3px' }}
        >
          <NavLink to={to} end>
            <Icon size={20} strokeWidth={1.75} />
            {label} {to === NOTICES.to && <UnreadBadge />}
          </NavLink>
        </Flex>
      ))}
    </Flex>
  );
}
