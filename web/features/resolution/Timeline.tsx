import { Box, Flex, Heading, Stack, Text } from '@chakra-ui/react';
import { Wallet } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { outcomeLabel } from '#shared/markets/outcomes';
import type { MarketView, ResultEventView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { disputeEligibilityQuery, resultHistoryQuery } from '../../data/queries/resolution.ts';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { formatShares } from '../../ui/text/format.ts';
import { Linked } from '../../ui/text/Linked.tsx';
import { plural } from '../../ui/text/plural.ts';
import { UserText } from '../../ui/text/UserText.tsx';
import { ChangeSteps } from './Changes.tsx';
import { CreatorRecord } from './CreatorRecord.tsx';
import { isAccepted } from './finalization.ts';
import { Step } from './Step.tsx';
import {
  finalVerdict,
  openProposal,
  operatorNamed,
  proposerOf,
  verdictOf,
  type Proposal,
} from './verdict.ts';

function Quote({ text }: { text: string }): ReactNode {
  return (
    <Box px="3" py="2" borderWidth="1px" borderRadius="control" bg="bg.panel">
      <UserText>
        <Linked text={text} />
      </UserText>
    </Box>
  );
}

/** A proposer gains from some results, which those who weigh their word should know. */
function ProposerStake({ market }: { market: MarketView }): ReactNode {
  const eligibility = useData(disputeEligibilityQuery, { marketId: market.id });
  return (
    <Loaded query={eligibility} what="the proposer's position" rows={1} rowHeight="4">
      {({ proposerPositions }) => {
        const held = proposerPositions.flatMap(({ outcomeId, position, shares }) =>
          market.outcomes
            .filter(({ id }) => id === outcomeId)
            .map((outcome) => outcomeLabel(outcome, position, market.outcomes.length))
            .map((label) => `${formatShares(shares)} shares of ${label}`),
        );
        return (
          <Flex gap="1.5" textStyle="xs" color={held.length > 0 ? 'warning.fg' : 'fg.muted'}>
            <Box flexShrink="0" mt="px">
              <Wallet size={14} />
            </Box>
            <Text overflowWrap="anywhere">
              The proposer funded the pool, and holds {held.join(', ') || 'no position'}.
            </Text>
          </Flex>
        );
      }}
    </Loaded>
  );
}

function titleOf(market: MarketView, { type, role, author, result }: ResultEventView): string {
  const { label } = verdictOf(market, result);
  const titles: Record<typeof type, string> = {
    proposed: `${proposerOf(market)} proposed ${label}`,
    ruled: `${operatorNamed(author)} ruled ${label}`,
    renewed: `The time to ${role === 'operator' ? 'object' : 'dispute'} started again`,
    disputed: `${author ? `@${author}` : 'A holder'} disputed ${label}`,
    upheld: `${operatorNamed(author)} upheld ${label}`,
    rejected: `${operatorNamed(author)} rejected ${label}`,
    lapsed: `The proposal of ${label} lapsed, and trading reopened`,
  };
  return titles[type];
}

/** Every proposal, dispute, ruling and rejection, oldest first. */
function ResultSteps({ market }: { market: MarketView }): ReactNode {
  const history = useData(resultHistoryQuery, { marketId: market.id });
  const proposal = openProposal(market);
  if (!history.data) {
    return (
      <Box as="li" pb="4">
        <Loaded query={history} what="the steps" rows={1} rowHeight="5">
          {() => null}
        </Loaded>
      </Box>
    );
  }
  const events = history.data;
  const standing =
    proposal?.proposedBy === 'creator' && events.findLast(({ type }) => type === 'proposed');
  const shown = events.filter(
    ({ type, proposalId }) => type === 'disputed' && proposalId === proposal?.id,
  );
  const unshown = (proposal?.disputeCount ?? 0) - shown.length;
  return (
    <>
      {events.map((event) => (
        <Step key={event.id} title={titleOf(market, event)} at={event.createdAt}>
          {event.reason && <Quote text={event.reason} />}
          {event === standing && (
            <>
              <ProposerStake market={market} />
              <CreatorRecord handle={market.creator.handle} />
            </>
          )}
        </Step>
      ))}
      {unshown > 0 && <Step title={plural(unshown, 'more dispute')} />}
    </>
  );
}

function howItBecameFinal(proposal: Proposal | null): string {
  if (proposal?.proposedBy === 'operator') return 'The wait ended, so the ruling became final';
  if (!proposal || !isAccepted(proposal)) return 'Nobody disputed it, so it became final';
  return proposal.unacceptedLoss === '0'
    ? 'It became final, with no loser left to accept it'
    : 'It became final, as those yet to accept would lose under $1';
}

function Decided({ market }: { market: MarketView }): ReactNode {
  const { resolution, proposal } = market;
  const verdict = finalVerdict(market);
  if (!resolution || !verdict) return <Step title="Final result and payout" isAhead />;
  const { operator, evidence, resolvedAt, decidedBy } = resolution;
  const hasWaited = proposal?.proposedBy === 'operator' && proposal.evidence === evidence;
  if (decidedBy !== 'operator' || hasWaited) {
    return <Step title={howItBecameFinal(proposal)} at={resolvedAt} />;
  }
  return (
    <Step title={`${operatorNamed(operator)} ruled ${verdict.label}`} at={resolvedAt}>
      <Quote text={evidence} />
    </Step>
  );
}

/** For a market that trades again, whose result panel has gone. */
export function EarlierResults({ market }: { market: MarketView }): ReactNode {
  const { data: events = [] } = useData(resultHistoryQuery, { marketId: market.id });
  if (market.status !== 'active' || events.length === 0) return null;
  return (
    <Stack gap="2">
      <Heading size="sm">Earlier results</Heading>
      <Box as="ol" aria-label="Earlier results" fontVariantNumeric="normal">
        <ResultSteps market={market} />
      </Box>
    </Stack>
  );
}

/** Memoised, as its panel is drawn again every second. */
export const Timeline = memo(function Timeline({ market }: { market: MarketView }): ReactNode {
  const { endDate, resolution, status } = market;
  const { data: events = [] } = useData(resultHistoryQuery, { marketId: market.id });
  const firstStep = events[0]?.createdAt ?? market.proposal?.proposedAt ?? resolution?.resolvedAt;
  // A step before the end date stopped trading by itself, and tells its own time.
  const hasRunItsCourse = !firstStep || Date.parse(endDate) <= Date.parse(firstStep);
  return (
    <Box
      as="ol"
      aria-label="Steps to the result"
      p={{ base: '4', md: '5' }}
      borderTopWidth="1px"
      bg="bg.subtle"
      textStyle="sm"
      fontVariantNumeric="normal"
    >
      <ChangeSteps market={market} />
      {hasRunItsCourse && <Step title="Trading ended" at={endDate} />}
      <ResultSteps market={market} />
      {status === 'closed' && <Step title="Proposal, and time to dispute it" isAhead />}
      <Decided market={market} />
    </Box>
  );
});
