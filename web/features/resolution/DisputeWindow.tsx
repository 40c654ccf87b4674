import { Box, Button, Flex, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { MarketView, EligibilityView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { openDialog } from '../../data/dialogs.ts';
import { disputeEligibilityQuery } from '../../data/queries/resolution.ts';
import { useSession } from '../../data/session/session.ts';
import { formatDateTime } from '../../ui/text/format.ts';
import { formatCountdown } from './durations.ts';
import { DisputeDialog } from './lazy.ts';
import { timeToDispute, type Proposal } from './verdict.ts';

function whyNotEligible({ dispute }: EligibilityView): string | undefined {
  if (dispute === 'at_limit') return 'You have too many open or failed disputes.';
  if (dispute === 'heard') return 'An operator has heard your dispute.';
  if (dispute === 'done') return 'You have disputed this result.';
  if (dispute === 'not_a_holder') return 'Only those who hold shares here can dispute.';
  return dispute === 'closed' ? 'The time to dispute is over.' : undefined;
}

function Action({ market, onDispute }: { market: MarketView; onDispute: () => void }): ReactNode {
  const { status } = useSession();
  const { data: eligibility, isLoading } = useData(disputeEligibilityQuery, {
    marketId: market.id,
  });
  const w = { base: 'full', sm: 'auto' };
  if (status === 'signedOut') {
    return (
      <Button variant="outline" w={w} onClick={() => openDialog({ kind: 'login' })}>
        Log in to dispute
      </Button>
    );
  }
  const refusal = eligibility && whyNotEligible(eligibility);
  if (refusal) {
    return (
      <Text maxW="xs" textStyle="sm" color="fg.muted" fontVariantNumeric="normal">
        {refusal}
      </Text>
    );
  }
  // Offered even if the eligibility failed to load: the time is short, and the server has the last word.
  return (
    <Button variant="outline" w={w} disabled={isLoading} onClick={onDispute}>
      Dispute result
    </Button>
  );
}

interface DisputeWindowProps {
  market: MarketView;
  proposal: Proposal;
  now: number;
}

export function DisputeWindow({ market, proposal, now }: DisputeWindowProps): ReactNode {
  const [open, setOpen] = useState(false);
  const end = Date.parse(proposal.windowEndsAt);
  const length = end - Date.parse(proposal.proposedAt);
  const left = Math.min(timeToDispute(proposal, now), length);
  return (
    <>
      {left > 0 ? (
        <Flex wrap="wrap" align="center" columnGap="8" rowGap="3">
          <Box flex="1 0 12rem">
            <Text textStyle="label">
              Time left to dispute{proposal.pausedSecondsLeft ? ', not counting this pause' : ''}
            </Text>
            <Text role="timer" textStyle="2xl" fontWeight="bold">
              {formatCountdown(left)}
            </Text>
            <Box h="1.5" mt="1.5" borderRadius="full" bg="bg.emphasized" overflow="hidden">
              <Box h="full" bg="brand.solid" style={{ width: `${(100 * left) / length}%` }} />
            </Box>
          </Box>
          <Action market={market} onDispute={() => setOpen(true)} />
        </Flex>
      ) : (
        <Text textStyle="sm" color="fg.muted">
          The time to dispute ended on {formatDateTime(end)}.
        </Text>
      )}
      <DisputeDialog market={market} open={open} onClose={() => setOpen(false)} />
    </>
  );
}
