import { Button, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { at } from '#shared/invariant';
import { CENT, fromDecimal, max } from '#shared/money';
import type { EligibilityView, MarketView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { openDialog } from '../../data/dialogs.ts';
import { disputeEligibilityQuery } from '../../data/queries/resolution.ts';
import { useSession } from '../../data/session/session.ts';
import { formatDollars } from '../../ui/text/format.ts';
import { AcceptButton } from './AcceptButton.tsx';
import { DisputeDialog } from './lazy.ts';
import { challengeOf, nameOf, payoutFor, type Proposal, type Stake } from './verdict.ts';

const WIDTH = { base: 'full', sm: 'auto' };

function whyNot({ dispute }: EligibilityView, proposal: Proposal): string | undefined {
  const verb = challengeOf(proposal);
  const reasons: Record<typeof dispute, string | undefined> = {
    allowed: undefined,
    closed: undefined,
    done:
      verb === 'object' ? 'You have objected to this ruling.' : 'You have disputed this result.',
    heard: 'An operator has heard you, and ruled all the same.',
    not_a_holder: `Only those who hold shares here can ${verb}.`,
    at_limit: `You have too many open or failed disputes to ${verb} with a stake this small.`,
  };
  return reasons[dispute];
}

interface Props {
  market: MarketView;
  proposal: Proposal;
}

function YourPayout({ market, proposal, stake }: Props & { stake: Stake }): ReactNode {
  const paid = payoutFor(stake, proposal.payouts);
  const ifWins = stake.ifWins.map(fromDecimal);
  const best = ifWins.reduce(max);
  return (
    <Text textStyle="proportional" overflowWrap="anywhere">
      If this stands, you get <Span fontWeight="semibold">{formatDollars(paid)}</Span>.
      {best - paid >= CENT &&
        ` ${nameOf(market, at(market.outcomes, ifWins.indexOf(best)))} would pay you ${formatDollars(best)}.`}
    </Text>
  );
}

/** What the result means for whoever is looking, and what they can do about it. */
export function HolderChoices({
  market,
  proposal,
  isOpen,
}: Props & { isOpen: boolean }): ReactNode {
  const [isDisputing, setIsDisputing] = useState(false);
  const { status } = useSession();
  const { data: eligibility, isLoading } = useData(disputeEligibilityQuery, {
    marketId: market.id,
  });
  const verb = challengeOf(proposal);
  if (status === 'signedOut') {
    return (
      isOpen && (
        <Button
          variant="outline"
          w={WIDTH}
          alignSelf="start"
          onClick={() => openDialog({ kind: 'login' })}
        >
          Log in to {verb}
        </Button>
      )
    );
  }
  const refusal = eligibility && whyNot(eligibility, proposal);
  return (
    <Stack gap="3" textStyle="sm" _empty={{ display: 'none' }}>
      {eligibility?.stake && proposal.kind !== 'void' && (
        <YourPayout market={market} proposal={proposal} stake={eligibility.stake} />
      )}
      {eligibility?.acceptance === 'done' && (
        <Text color="fg.muted">You have accepted this result.</Text>
      )}
      {refusal && <Text color="fg.muted">{refusal}</Text>}
      <Flex wrap="wrap" gap="2" _empty={{ display: 'none' }}>
        <AcceptButton market={market} proposal={proposal} variant="outline" w={WIDTH} />
        {/* Offered even if the eligibility failed to load: the time is short, and the server has the last word. */}
        {isOpen && !refusal && (
          <Button
            variant="outline"
            w={WIDTH}
            disabled={isLoading}
            onClick={() => setIsDisputing(true)}
          >
            {verb === 'object' ? 'Object to ruling' : 'Dispute result'}
          </Button>
        )}
      </Flex>
      <DisputeDialog market={market} open={isDisputing} onClose={() => setIsDisputing(false)} />
    </Stack>
  );
}
