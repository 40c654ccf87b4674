import { Box, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OperatorActionView } from '#shared/views';
import { usePagedData } from '../../data/cache/useData.ts';
import { operatorLogQuery } from '../../data/queries/operator.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Loaded, ShowMore } from '../../ui/feedback/Loaded.tsx';
import { Segmented } from '../../ui/forms/Segmented.tsx';
import { useChoice } from '../../ui/hooks/useChoice.ts';
import { Panel } from '../../ui/layout/Panel.tsx';
import { marketPath } from '../../ui/paths.ts';
import { formatDateTime, formatDollars } from '../../ui/text/format.ts';
import { UserText } from '../../ui/text/UserText.tsx';
import { Looks } from './support/Looks.tsx';

const ACTION_LABELS: Record<string, string> = {
  resolve_market: 'Resolved a market',
  confirm_proposal: 'Confirmed a proposal',
  trust_creator: 'Trusted a creator',
  distrust_creator: 'Stopped trusting a creator',
  reject_proposal: 'Rejected a proposal',
  amend_market: 'Amended a market',
  set_images: "Changed a market's pictures",
  tag_market: "Changed a market's tags",
  pin_market: 'Pinned a market',
  unpin_market: 'Unpinned a market',
  add_category: 'Added a category',
  rename_category: 'Changed a category',
  retire_category: 'Retired a category',
  order_categories: 'Reordered the categories',
  add_recurring: 'Started a recurring market',
  pause_recurring: 'Paused a recurring market',
  resume_recurring: 'Resumed a recurring market',
  delete_recurring: 'Deleted a recurring market',
  import_markets: 'Imported markets',
  remove_clarification: 'Removed a clarification',
  halt_trading: 'Halted all trading',
  resume_trading: 'Resumed all trading',
  halt_market: 'Halted a market',
  resume_market: 'Resumed a market',
  resume_after_restore: 'Reviewed a market after a restore',
  hide_market: 'Hid a market',
  unhide_market: 'Unhid a market',
  hide_comment: 'Hid a comment',
  unhide_comment: 'Unhid a comment',
  delete_comment: 'Deleted a comment',
  dismiss_reports: 'Dismissed reports',
  suspend_account: 'Suspended an account',
  restore_account: 'Restored an account',
  hold_withdrawals: 'Held withdrawals',
  release_withdrawals: 'Ended a hold on withdrawals',
  credit_account: 'Gave a credit',
  record_deposit: 'Credited a missed deposit',
  assign_suspense: 'Assigned a transfer',
  approve_withdrawal: 'Approved a withdrawal',
  refuse_withdrawal: 'Refused a withdrawal',
  settle_stray: 'Settled an unknown payout',
  lift_freeze: 'Resumed trading and withdrawals',
  confirm_withdrawal_paid: 'Found a withdrawal paid',
  confirm_withdrawal_unpaid: 'Found a withdrawal unpaid',
  retry_withdrawal: 'Tried a withdrawal',
  sync_sports: 'Read the scores feed',
  set_venue: "Changed the venue's look",
  set_page: 'Changed a legal page',
  open_sign_up: 'Opened sign-up to everyone',
  require_invitations: 'Made sign-up invite-only',
  create_invitation: 'Made an invitation',
  revoke_invitation: 'Revoked an invitation',
  set_fee_rate: 'Set the fee rate',
  set_daily_reward: 'Set a daily reward',
  set_referral_share: 'Set the referral share',
  add_outcome: 'Added an outcome',
  set_house_terms: "Set the house's terms",
  withdraw_house: 'Paid the house out to the host',
  fund_house: 'Funded the house',
};

function Entry({ entry }: { entry: OperatorActionView }): ReactNode {
  const { action, account, amount, market, until } = entry;
  const details = [
    amount && formatDollars(amount),
    account && `@${account}`,
    until && `until ${formatDateTime(until)}`,
  ].filter(Boolean);
  return (
    <Flex
      as="li"
      direction={{ base: 'column', md: 'row' }}
      justify="space-between"
      columnGap="6"
      rowGap="1"
      p="4"
      fontSize="sm"
      textStyle="proportional"
      _notFirst={{ borderTopWidth: '1px' }}
    >
      <Box minW="0" overflowWrap="anywhere">
        <Text>
          <Span fontWeight="semibold">{ACTION_LABELS[action] ?? action}</Span>
          {details.map((detail) => ` · ${detail}`)}
          {market && (
            <>
              {' · '}
              <AppLink to={marketPath(market)} variant="underline" display="inline">
                {market.title}
              </AppLink>
            </>
          )}
        </Text>
        <UserText color="fg.muted">{entry.reason}</UserText>
      </Box>
      <Flex
        direction={{ md: 'column' }}
        wrap="wrap"
        flexShrink="0"
        align={{ md: 'end' }}
        columnGap="3"
        fontSize="xs"
        color="fg.muted"
      >
        <span>@{entry.operator}</span>
        <time dateTime={entry.createdAt}>{formatDateTime(entry.createdAt)}</time>
      </Flex>
    </Flex>
  );
}

function Actions(): ReactNode {
  const log = usePagedData(operatorLogQuery);
  return (
    <Loaded query={log} what="the log" rows={4} rowHeight="16">
      {(entries) => (
        <>
          <Panel p="0">
            {entries.length === 0 ? (
              <EmptyState icon={ScrollText} title="No operator has done anything yet" />
            ) : (
              <ol aria-label="Actions, newest first">
                {entries.map((entry) => (
                  <Entry key={entry.id} entry={entry} />
                ))}
              </ol>
            )}
          </Panel>
          <ShowMore list={log}>Show older</ShowMore>
        </>
      )}
    </Loaded>
  );
}

const LOGS = [
  { value: 'actions', label: 'Actions' },
  { value: 'looks', label: 'Looks at accounts' },
];

export function Log(): ReactNode {
  const [shown = 'actions', choose] = useChoice(
    'log',
    LOGS.map(({ value }) => value),
  );
  return (
    <Stack gap="4">
      <Segmented
        label="Log"
        size="sm"
        alignSelf={{ sm: 'start' }}
        options={LOGS}
        value={shown}
        onChange={choose}
      />
      {shown === 'actions' ? (
        <div>
          <Actions />
        </div>
      ) : (
        <Panel py="1">
          <Looks />
        </Panel>
      )}
    </Stack>
  );
}
