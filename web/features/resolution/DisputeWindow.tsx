import { Box, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { formatDateTime } from '../../ui/text/format.ts';
import { formatCountdown } from './durations.ts';
import { challengeOf, timeToDispute, type Proposal } from './verdict.ts';

export function DisputeWindow({ proposal, now }: { proposal: Proposal; now: number }): ReactNode {
  const end = Date.parse(proposal.windowEndsAt);
  const length = end - Date.parse(proposal.proposedAt);
  const left = Math.min(timeToDispute(proposal, now), length);
  const verb = challengeOf(proposal);
  if (left <= 0) {
    return (
      <Text textStyle="sm" color="fg.muted">
        The time to {verb} ended on {formatDateTime(end)}.
      </Text>
    );
  }
  return (
    <div>
      <Text textStyle="label">
        Time left to {verb}
        {proposal.pausedSecondsLeft ? ', not counting this pause' : ''}
      </Text>
      <Text role="timer" textStyle="2xl" fontWeight="bold">
        {formatCountdown(left)}
      </Text>
      <Box h="1.5" mt="1.5" borderRadius="full" bg="bg.emphasized" overflow="hidden">
        <Box h="full" bg="brand.solid" style={{ width: `${(100 * left) / length}%` }} />
      </Box>
    </div>
  );
}
