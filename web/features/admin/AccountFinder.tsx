import { Box, Flex, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { MAX_PASTED_LENGTH } from '#shared/accounts/pasted';
import type { AccountView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { accountsQuery } from '../../data/queries/operator.ts';
import { useDebounced } from '../../data/util/useDebounced.ts';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { SearchField } from '../../ui/forms/SearchField.tsx';
import { formatBalance, formatDate } from '../../ui/text/format.ts';
import { ActionButton, type Action } from '../community/index.ts';
import { restrictionsOf } from './actions.ts';
import { Details } from './cards.tsx';
import { AccountBadges, AccountLink } from './support/accountParts.tsx';

type ActionsFor = (account: AccountView) => Action[];

function Row({ account, actions }: { account: AccountView; actions: Action[] }): ReactNode {
  const { email, cash, reserved } = account;
  return (
    <Flex
      as="li"
      align="center"
      wrap="wrap"
      gap="3"
      py="3"
      _notFirst={{ borderTopWidth: '1px' }}
      _last={{ pb: '0' }}
    >
      <Box flex="1 1 14rem" minW="0">
        <Flex wrap="wrap" align="center" columnGap="2">
          <AccountLink account={account} />
          <AccountBadges account={account} />
        </Flex>
        <Details>
          {email && <span>{email}</span>}
          <span>{formatBalance(cash)} cash</span>
          {reserved !== '0' && <span>{formatBalance(reserved)} in orders</span>}
          <span>Joined {formatDate(account.createdAt)}</span>
        </Details>
      </Box>
      <Flex wrap="wrap" gap="2">
        {actions.map((action, place) => (
          <ActionButton key={place} action={action} />
        ))}
      </Flex>
    </Flex>
  );
}

function Rows({ search, actionsFor }: { search: string; actionsFor: ActionsFor }): ReactNode {
  return (
    <Loaded query={useData(accountsQuery, { search })} what="the accounts" rows={2}>
      {(accounts) =>
        accounts.length === 0 ? (
          <Text
            py="4"
            textAlign="center"
            fontSize="sm"
            textStyle="proportional"
            color="fg.muted"
            overflowWrap="anywhere"
          >
            {search
              ? 'No account matches. A transfer that was credited to nobody can be traced under Deposits.'
              : 'No account is suspended or on hold.'}
          </Text>
        ) : (
          <ul aria-label={search ? 'Accounts found' : 'Restricted accounts'}>
            {accounts.map((account) => (
              <Row key={account.id} account={account} actions={actionsFor(account)} />
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

export function AccountFinder({ actionsFor }: { actionsFor: ActionsFor }): ReactNode {
  const [typed, setTyped] = useState('');
  const search = useDebounced(typed.trim(), 250);
  return (
    <Stack gap="1">
      <SearchField
        label="Handle, email, wallet or signature"
        limit={MAX_PASTED_LENGTH}
        value={typed}
        onChange={setTyped}
      />
      {search && <Rows search={search} actionsFor={actionsFor} />}
    </Stack>
  );
}

export function RestrictedAccounts(): ReactNode {
  return <Rows search="" actionsFor={restrictionsOf} />;
}
