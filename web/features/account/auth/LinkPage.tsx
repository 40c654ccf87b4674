// What the pages that an e-mail links to have in common.
import { Heading } from '@chakra-ui/react';
import { useEffect, useMemo, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { useSession } from '../../../data/session/session.ts';
import { keepInTab, recallInTab } from '../../../data/session/tabMemory.ts';
import { Page } from '../../../ui/layout/Page.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';

const CAME_BY_LINK = 'came by link';

/** Moves the token out of the address, where it could be seen or shared, and keeps it for a reload. */
export function useLinkToken(): string | undefined {
  const location = useLocation();
  const navigate = useNavigate();
  const arrived = location.hash.slice(1);
  const { pathname } = location;
  // The tab's memory is one account's, so it has to be known whose.
  const isKnown = useSession().status !== 'loading';
  useEffect(() => {
    if (!arrived || !isKnown) return;
    keepInTab(pathname, arrived);
    void navigate(pathname, { replace: true, state: CAME_BY_LINK });
  }, [arrived, isKnown, pathname, navigate]);
  // Read once for each entry: a reset signs in, which wipes the memory before the page has gone.
  return useMemo(
    () =>
      location.hash.slice(1) ||
      (location.state === CAME_BY_LINK ? recallInTab(location.pathname) : undefined),
    [location],
  );
}

export function LinkPage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Page title={title} maxW="md" pt={{ base: '6', md: '16' }}>
      <Panel display="grid" gap="3" p={{ base: '4', md: '6' }}>
        <Heading as="h1" size="xl">
          {title}
        </Heading>
        {children}
      </Panel>
    </Page>
  );
}
