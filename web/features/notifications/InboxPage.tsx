import { Button, Flex, Heading, Stack } from '@chakra-ui/react';
import { Bell, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsOffline } from '../../data/api/connection.ts';
import { usePagedData } from '../../data/cache/useData.ts';
import { inboxQuery, useMarkRead } from '../../data/queries/inbox.ts';
import { useUnreadCount } from '../../data/queries/notices.ts';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { explainError } from '../../ui/feedback/explainError.ts';
import { Loaded, ShowMore } from '../../ui/feedback/Loaded.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { Page } from '../../ui/layout/Page.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { settingsPath } from '../../ui/paths.ts';
import { NoticeList } from './NoticeList.tsx';
import { PushInvite } from './push.tsx';
import { WaitingAlerts } from './WaitingAlerts.tsx';

/** For the unread notices that lie beyond the pages shown. */
function MarkAllRead(): ReactNode {
  const { mutate, isPending } = useMarkRead();
  const onError = (error: Error): void =>
    toast.error({ title: 'Unable to mark them as read', description: explainError(error) });
  return (
    <Button
      size="sm"
      variant="ghost"
      loading={isPending}
      loadingText="Mark all read"
      disabled={useIsOffline()}
      onClick={() => mutate(undefined, { onError })}
    >
      Mark all read
    </Button>
  );
}

export function InboxPage(): ReactNode {
  const inbox = usePagedData(inboxQuery);
  const hasUnread = useUnreadCount() > 0;
  return (
    <Page title="Notices" maxW="2xl">
      <Stack gap="4">
        <Flex align="center" gap="1">
          <Heading as="h1" flex="1" size={{ base: '2xl', md: '3xl' }}>
            Notices
          </Heading>
          {hasUnread && inbox.hasNextPage && <MarkAllRead />}
          <LinkButton
            to={settingsPath('notices')}
            size="sm"
            px="0"
            variant="outline"
            aria-label="Notice settings"
            title="Notice settings"
          >
            <SlidersHorizontal />
          </LinkButton>
        </Flex>
        <PushInvite />
        <WaitingAlerts />
        <Loaded query={inbox} what="your notices" rowHeight="20">
          {(notices) =>
            notices.length > 0 ? (
              <div>
                <NoticeList notices={notices} />
                <ShowMore list={inbox}>Show older</ShowMore>
              </div>
            ) : (
              <Panel>
                <EmptyState
                  icon={Bell}
                  title="No notices yet"
                  description="Fills, stops, price alerts, results and payouts are told here."
                />
              </Panel>
            )
          }
        </Loaded>
      </Stack>
    </Page>
  );
}
