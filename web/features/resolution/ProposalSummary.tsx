import { Badge, Box, Flex, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { Linked } from '../../ui/text/Linked.tsx';
import { plural } from '../../ui/text/plural.ts';
import { UserText } from '../../ui/text/UserText.tsx';
import { operatorNamed, proposerOf, verdictOf, type Proposal } from './verdict.ts';

/** The proposal that a dialog answers. */
export function ProposalSummary(props: { market: MarketView; proposal: Proposal }): ReactNode {
  const { market, proposal } = props;
  const { label, tone } = verdictOf(market, proposal);
  return (
    <Box p="3" borderRadius="control" bg="bg.subtle" borderWidth="1px">
      <Flex align="flex-start" justify="space-between" gap="3" mb="1">
        <Text textStyle="proportional" overflowWrap="anywhere">
          {proposal.proposedBy === 'operator'
            ? `${operatorNamed(proposal.operator)} ruled`
            : `${proposerOf(market)} proposed`}{' '}
          <Span fontWeight="semibold" color={`${tone}.fg`}>
            {label}
          </Span>
        </Text>
        {proposal.disputeCount > 0 && (
          <Badge colorPalette="warning">
            {plural(
              proposal.disputeCount,
              proposal.proposedBy === 'operator' ? 'objection' : 'dispute',
            )}
          </Badge>
        )}
      </Flex>
      <UserText color="fg.muted">
        <Linked text={proposal.evidence} />
      </UserText>
    </Box>
  );
}
