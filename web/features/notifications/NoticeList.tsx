import { Box, Flex, Span, Text } from '@chakra-ui/react';
import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { NoticeView } from '#shared/views';
import { useIsOffline } from '../../data/api/connection.ts';
import { useMarkRead } from '../../data/queries/inbox.ts';
import { useNow } from '../../ui/hooks/useNow.ts';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatDateTime, formatTimeAgo } from '../../ui/text/format.ts';
import { AcceptNoticed } from '../resolution/index.ts';
import { KindIcon } from './kinds.tsx';

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** What is on screen counts as read, and keeps its mark until the trader leaves. */
function useNewIds(notices: NoticeView[]): string[] {
  const [newIds, setNewIds] = useState<string[]>([]);
  const { mutate: markRead } = useMarkRead();
  const isHidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);
  const canMark = !useIsOffline() && !isHidden;

  const unmarked = notices.filter(({ id, read }) => !read && !newIds.includes(id));
  if (unmarked.length > 0) setNewIds([...newIds, ...unmarked.map(({ id }) => id)]);
  useEffect(() => {
    const ids = notices.filter(({ read }) => !read).map(({ id }) => id);
    if (canMark && ids.length > 0) markRead(ids);
  }, [notices, canMark, markRead]);
  return newIds;
}

function Row({
  notice,
  isNew,
  now,
}: {
  notice: NoticeView;
  isNew: boolean;
  now: number;
}): ReactNode {
  const { kind, title, body, subject, path, proposalId, createdAt } = notice;
  return (
    <Box as="li" borderTopWidth="1px" _first={{ borderTopWidth: '0' }}>
      <Flex
        asChild
        gap="3"
        px="4"
        py="3.5"
        textStyle="proportional"
        _hover={{ bg: 'bg.subtle' }}
        _focusVisible={{ outlineOffset: '-3px' }}
      >
        <Link to={path}>
          <KindIcon kind={kind} />
          <Box flex="1" minW="0" overflowWrap="anywhere">
            <Flex align="baseline" gap="2">
              <Span flex="1" fontSize="sm" fontWeight={isNew ? 'bold' : 'medium'}>
                {isNew && <Span srOnly>New: </Span>}
                {title}
              </Span>
              <Span flexShrink="0" fontSize="xs" color="fg.muted" title={formatDateTime(createdAt)}>
                {formatTimeAgo(createdAt, now)}
              </Span>
              {isNew && <Span flexShrink="0" boxSize="2" borderRadius="full" bg="brand.fg" />}
            </Flex>
            <Text mt="0.5" fontSize="sm" color={isNew ? 'fg' : 'fg.muted'}>
              {body}
            </Text>
            {subject && (
              <Text mt="1" fontSize="xs" color="fg.muted" lineClamp={2}>
                {subject}
              </Text>
            )}
          </Box>
        </Link>
      </Flex>
      {proposalId && (
        <AcceptNoticed proposalId={proposalId} size="sm" variant="outline" ms="16" mb="3.5" />
      )}
    </Box>
  );
}

export function NoticeList({ notices }: { notices: NoticeView[] }): ReactNode {
  const newIds = useNewIds(notices);
  const now = useNow();
  return (
    <Panel as="ul" aria-label="Notices" p="0" overflow="hidden">
      {notices.map((notice) => (
        <Row key={notice.id} notice={notice} isNew={newIds.includes(notice.id)} now={now} />
      ))}
    </Panel>
  );
}
