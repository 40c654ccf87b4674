import type { ReactNode } from 'react';
import type { LookPart } from '#shared/support';
import { usePagedData } from '../../../data/cache/useData.ts';
import { looksQuery } from '../../../data/queries/support.ts';
import { Row } from '../../../ui/layout/Rows.tsx';
import { formatDateTime } from '../../../ui/text/format.ts';
import { AccountLink } from './accountParts.tsx';
import { History } from './History.tsx';

const PART_NAMES: Record<LookPart, string> = {
  listing: 'its row in a list',
  summary: 'its summary',
  statement: 'its statement',
  withdrawals: 'its withdrawals',
  positions: 'its positions',
  sessions: 'its sessions',
  notes: 'its notes',
  transfer: 'a transfer',
};
const LIST = new Intl.ListFormat('en-GB');

/** At one account, or at all. */
export function Looks({ accountId }: { accountId?: string }): ReactNode {
  return (
    <History
      list={usePagedData(looksQuery, { accountId })}
      what="the looks"
      empty="No operator has looked at an account yet."
    >
      {({ id, operator, account, parts, firstAt }) => (
        <Row
          key={id}
          name={
            <>
              @{operator} looked at <AccountLink account={account} />
            </>
          }
          detail={`${formatDateTime(firstAt)} · Saw ${LIST.format(parts.map((part) => PART_NAMES[part]))}`}
        />
      )}
    </History>
  );
}
