import { Badge, Box, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import type { AccountView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { accountsQuery } from '../../data/queries/operator.ts';
import { useDebounced } from '../../data/util/useDebounced.ts';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { SearchField } from '../../ui/forms/SearchField.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatBalance, formatDate, formatDateTime } from '../../ui/text/format.ts';
import { ActionButton, type Action } from '../community/index.ts';
import { holdAction, releaseAction, suspendAction } from './actions.ts';
import { Details } from './cards.tsx';

type ActionsFor = (account: AccountView) => Action[];

const restrictions: ActionsFor = (account) => [
  suspendAction(account),
  holdAction(account),
  ...(account.withdrawalsHeldUntil ? [releaseAction(account)] : []),
];

function Row({ account, actions }: { account: AccountView; actions: Action[] }): ReactNode {
  const { handle, email, cash, reserved } = account;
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
          <Span fontWeight="semibold" textStyle="proportional" overflowWrap="anywhere">
            @{handle}
          </Span>
          {account.role === 'operator' && (
            <Badge size="sm" colorPalette="brand">
              Operator
            </Badge>
          )}
          {account.demo && <Badge size="sm">Demo</Badge>}
          {account.suspended && (
            <Badge size="sm" colorPalette="no">
              Suspended
            </Badge>
          )}
          {account.withdrawalsHeldUntil && (
            <Badge size="sm" colorPalette="warning">
              Withdrawals held until {formatDateTime(account.withdrawalsHeldUntil)}
            </Badge>
          )}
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
              ? `No handle or email begins with "${search}".`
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
        label="Handle or email"
        limit={MAX_LENGTH.email}
        value={typed}
        onChange={setTyped}
      />
      {search && <Rows search={search} actionsFor={actionsFor} />}
    </Stack>
  );
}

export function Accounts(): ReactNode {
  return (
    <Stack gap="4">
      <Panel title="Find an account">
        <AccountFinder actionsFor={restrictions} />
      </Panel>
      <Panel title="Suspended or on hold">
        <Rows search="" actionsFor={restrictions} />
      </Panel>
    </Stack>
  );
}
