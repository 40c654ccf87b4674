import { Box, Flex, Text } from '@chakra-ui/react';
import { Wallet } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { outcomeLabel } from '#shared/markets/outcomes';
import { resolverOf } from '#shared/markets/resolvers';
import type { MarketView } from '#shared/views';
import { useData, usePagedData } from '../../data/cache/useData.ts';
import { disputeEligibilityQuery, disputesQuery } from '../../data/queries/resolution.ts';
import { Loaded, ShowMore } from '../../ui/feedback/Loaded.tsx';
import { formatShares } from '../../ui/text/format.ts';
import { Linked } from '../../ui/text/Linked.tsx';
import { plural } from '../../ui/text/plural.ts';
import { UserText } from '../../ui/text/UserText.tsx';
import { ChangeSteps } from './Changes.tsx';
import { Step } from './Step.tsx';
import { finalVerdict, proposerOf, verdictOf, type Proposal } from './verdict.ts';

function Quote({ author, text }: { author?: string; text: string }): ReactNode {
  return (
    <Box px="3" py="2" borderWidth="1px" borderRadius="control" bg="bg.panel">
      {author && <Text textStyle="label">@{author}</Text>}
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

function Disputes({ market }: { market: MarketView }): ReactNode {
  const list = usePagedData(disputesQuery, { marketId: market.id });
  return (
    <>
      <Loaded query={list} what="the disputes" rows={1}>
        {(disputes) =>
          disputes.map(({ id, author, reason }) => <Quote key={id} author={author} text={reason} />)
        }
      </Loaded>
      <ShowMore list={list}>Show more disputes</ShowMore>
    </>
  );
}

function Proposed({ market, proposal }: { market: MarketView; proposal: Proposal }): ReactNode {
  const title = `${proposerOf(market)} proposed ${verdictOf(market, proposal).label}`;
  return (
    <>
      <Step title={title} at={proposal.proposedAt}>
        <Quote text={proposal.evidence} />
        {resolverOf(market).isPerson && market.status !== 'resolved' && (
          <ProposerStake market={market} />
        )}
      </Step>
      {proposal.disputeCount > 0 && (
        <Step title={plural(proposal.disputeCount, 'dispute')}>
          <Disputes market={market} />
        </Step>
      )}
    </>
  );
}

function Decided({ market }: { market: MarketView }): ReactNode {
  const { resolution } = market;
  const verdict = finalVerdict(market);
  if (!resolution || !verdict) return <Step title="Final result and payout" isAhead />;
  const { operator, evidence, resolvedAt, decidedBy } = resolution;
  if (decidedBy !== 'operator') {
    return <Step title="Nobody disputed it, so it became final" at={resolvedAt} />;
  }
  const who = operator ? `Operator @${operator}` : 'An operator';
  return (
    <Step title={`${who} ruled ${verdict.label}`} at={resolvedAt}>
      <Quote text={evidence} />
    </Step>
  );
}

/** Memoised, as its panel is drawn again every second. */
export const Timeline = memo(function Timeline({ market }: { market: MarketView }): ReactNode {
  const { endDate, proposal, resolution, status } = market;
  const stops = [endDate, proposal?.proposedAt, resolution?.resolvedAt];
  const endedAt = Math.min(...stops.map((time) => (time ? Date.parse(time) : Infinity)));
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
      <Step title="Trading ended" at={endedAt} />
      {proposal && <Proposed market={market} proposal={proposal} />}
      {status === 'closed' && <Step title="Proposal, and time to dispute it" isAhead />}
      <Decided market={market} />
    </Box>
  );
});
