import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { accountPath } from '#shared/support';
import type { AccountView } from '#shared/views';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { formatDate, formatDateTime } from '../../../ui/text/format.ts';

export function AccountLink({
  account,
}: {
  account: Pick<AccountView, 'id' | 'handle'>;
}): ReactNode {
  return (
    <AppLink
      to={accountPath(account.id)}
      variant="underline"
      fontWeight="semibold"
      textStyle="proportional"
      overflowWrap="anywhere"
    >
      @{account.handle}
    </AppLink>
  );
}

export function AccountBadges({ account }: { account: AccountView }): ReactNode {
  return (
    <>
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
      {account.closedAt && <Badge size="sm">Closed {formatDate(account.closedAt)}</Badge>}
    </>
  );
}
