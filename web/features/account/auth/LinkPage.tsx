// What the pages that an e-mail links to have in common.
import { Heading } from '@chakra-ui/react';
import { useEffect, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { Page } from '../../../ui/layout/Page.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';

/** Moves the token out of the address, where it could be seen or shared, and keeps it for a reload. */
export function useLinkToken(): string | undefined {
  const location = useLocation();
  const navigate = useNavigate();
  const arrived = location.hash.slice(1);
  const { pathname } = location;
  useEffect(() => {
    if (arrived) void navigate(pathname, { replace: true, state: { token: arrived } });
  }, [arrived, pathname, navigate]);
  return arrived || (location.state as { token?: string } | null)?.token;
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
