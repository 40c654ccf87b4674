import { Box, Flex, Heading, Stack, Text } from '@chakra-ui/react';
import { CircleCheck, Flag, Gavel, Hourglass, Scale, Undo2, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { useNow } from '../../ui/hooks/useNow.ts';
import { Panel } from '../../ui/layout/Panel.tsx';
import { DisputeWindow } from './DisputeWindow.tsx';
import { finalizationOf } from './finalization.ts';
import { HolderChoices } from './HolderChoices.tsx';
import { ResultPayouts } from './ResultPayouts.tsx';
import { Timeline } from './Timeline.tsx';
import {
  finalVerdict,
  openProposal,
  proposerOf,
  timeToDispute,
  verdictOf,
  type Verdict,
} from './verdict.ts';
import { describeVoid } from './voids/rule.ts';

interface Headline {
  Icon: LucideIcon;
  palette: Verdict['tone'] | 'warning';
  title: string;
  text: string;
  verdict?: Verdict;
}

function resolvedAs(market: MarketView, verdict: Verdict): Omit<Headline, 'palette'> {
  switch (verdict.kind) {
    case 'winner':
      return {
        Icon: CircleCheck,
        title: `Resolved: ${verdict.label}`,
        text: 'Each winning share paid $1.00.',
      };
    case 'split':
      return {
        Icon: Scale,
        title: 'Resolved as a split',
        text: 'These outcomes shared the $1.00.',
      };
    case 'void':
      return { Icon: Undo2, title: 'Market voided', text: describeVoid(market) };
  }
}

function headlineOf(market: MarketView, now: number): Headline {
  const final = finalVerdict(market);
  if (final) {
    const unpaid = market.review && { text: 'Not every holder has been paid yet.' };
    return { ...resolvedAs(market, final), ...unpaid, palette: final.tone, verdict: final };
  }

  const proposal = openProposal(market);
  if (proposal) {
    const verdict = verdictOf(market, proposal);
    const text = finalizationOf(market, proposal, now);
    const isRuling = proposal.proposedBy === 'operator';
    return market.status === 'disputed'
      ? {
          Icon: Scale,
          palette: 'warning',
          title: `${isRuling ? 'Ruling on hold' : 'Disputed'}: ${verdict.label}`,
          text,
          verdict,
        }
      : {
          Icon: isRuling ? Gavel : Flag,
          palette: verdict.tone,
          title: `${isRuling ? 'Ruled' : 'Proposed'}: ${verdict.label}`,
          text,
          verdict,
        };
  }
  // The news of a result comes a moment before its details.
  const text =
    market.status === 'closed'
      ? `${proposerOf(market)} is to propose the result. If none comes, an operator decides.`
      : 'Loading the result...';
  return { Icon: Hourglass, palette: 'gray', title: 'Trading has ended', text };
}

/** Where a market stands once its trading has ended, and how it got there. */
export function ResolutionPanel({ market }: { market: MarketView }): ReactNode {
  const now = useNow(1_000);
  const { Icon, palette, title, text, verdict } = headlineOf(market, now);
  const proposal = openProposal(market);
  return (
    <Panel as="section" aria-label="Result" p="0" overflow="hidden">
      <Stack gap="4" p={{ base: '4', md: '5' }}>
        <Flex gap="3" align="flex-start" aria-live="polite" colorPalette={palette}>
          <Box p="2.5" borderRadius="full" bg="colorPalette.subtle" color="colorPalette.fg">
            <Icon size={24} />
          </Box>
          <Box minW="0">
            <Heading size="lg">{title}</Heading>
            <Text
              textStyle="sm"
              color="fg.muted"
              fontVariantNumeric="normal"
              overflowWrap="anywhere"
            >
              {text}
            </Text>
          </Box>
        </Flex>
        {verdict && verdict.kind !== 'winner' && (
          <ResultPayouts market={market} verdict={verdict} />
        )}
        {(market.resolution ?? proposal)?.operator === market.creator.handle && (
          <Notice status="warning" role="note">
            @{market.creator.handle} both made this market and ruled on it.
          </Notice>
        )}
        {proposal && (
          <>
            <DisputeWindow proposal={proposal} now={now} />
            <HolderChoices
              market={market}
              proposal={proposal}
              isOpen={timeToDispute(proposal, now) > 0}
            />
          </>
        )}
      </Stack>
      <Timeline market={market} />
    </Panel>
  );
}
