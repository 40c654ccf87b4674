import { Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { Panel } from '../../ui/layout/Panel.tsx';
import { AccountFinder, RestrictedAccounts } from './AccountFinder.tsx';
import { restrictionsOf } from './actions.ts';
import { AccountPage } from './support/AccountPage.tsx';

export function Accounts(): ReactNode {
  const accountId = useSearchParams()[0].get('account');
  if (accountId) return <AccountPage key={accountId} accountId={accountId} />;
  return (
    <Stack gap="4">
      <Panel title="Find an account">
        <AccountFinder actionsFor={restrictionsOf} />
      </Panel>
      <Panel title="Suspended or on hold">
        <RestrictedAccounts />
      </Panel>
    </Stack>
  );
}
