import { Badge, Box, Button, Flex, Stack, Text } from '@chakra-ui/react';
import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FeedState } from '#shared/markets/sports';
import type { FeedHealthView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { useSportsAction } from '../../../data/queries/sports.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { useNow } from '../../../ui/hooks/useNow.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { formatTimeAgo } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';

const STATES: Record<FeedState, { name: string; tone: 'gray' | 'yes' | 'warning' | 'no' }> = {
  off: { name: 'Off', tone: 'gray' },
  unread: { name: 'Not read yet', tone: 'gray' },
  ok: { name: 'Working', tone: 'yes' },
  empty: { name: 'Empty', tone: 'warning' },
  broken: { name: 'Unreadable', tone: 'no' },
  unreachable: { name: 'Unreachable', tone: 'no' },
};

function summaryOf(
  { state, games, attemptedAt, succeededAt }: FeedHealthView,
  now: number,
): string {
  if (state === 'off') return 'HUNCH_SPORTS_FEED_URL is off, so no scores arrive.';
  if (!attemptedAt) return 'The first reading is under way.';
  const when = formatTimeAgo(attemptedAt, now);
  if (state === 'ok') return `Read ${plural(games, 'game')} ${when}.`;
  const last = succeededAt
    ? `Last worked ${formatTimeAgo(succeededAt, now)}`
    : 'No game has been read so far';
  return `${state === 'empty' ? 'Listed no games' : 'Failed'} ${when}. ${last}.`;
}

export function FeedHealth({ feeds }: { feeds: FeedHealthView[] }): ReactNode {
  const now = useNow();
  const { mutate, isPending } = useSportsAction();
  const sync = (): void =>
    mutate(() => api.call('POST /api/operator/sports/sync', {}), {
      onError: (error) => toast.error(describeFailure('Unable to read the feed', error)),
    });
  const action = feeds.some(({ state }) => state !== 'off') && (
    <Button size="sm" variant="outline" loading={isPending} loadingText="Reading" onClick={sync}>
      <RotateCw /> Read now
    </Button>
  );

  return (
    <Panel as="section" aria-label="Scores feed" title="Scores feed" action={action}>
      <Stack gap="3" textStyle="sm" fontVariantNumeric="normal" overflowWrap="anywhere">
        {feeds.map((feed) => (
          <Box key={feed.sport} pt="3" borderTopWidth="1px">
            <Flex align="center" justify="space-between" gap="3" mb="1">
              <Text fontWeight="semibold">{feed.sport}</Text>
              <Badge colorPalette={STATES[feed.state].tone}>{STATES[feed.state].name}</Badge>
            </Flex>
            <Text color="fg.muted">{summaryOf(feed, now)}</Text>
            {feed.problems.map((problem) => (
              <Text key={problem} mt="1" color="fg.error">
                {problem}
              </Text>
            ))}
          </Box>
        ))}
      </Stack>
    </Panel>
  );
}
