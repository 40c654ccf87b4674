import { Button, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useIsOffline } from '../../data/api/connection.ts';
import { useData } from '../../data/cache/useData.ts';
import { heldProposalsQuery } from '../../data/queries/portfolio.ts';
import { disputeEligibilityQuery, useAccept } from '../../data/queries/resolution.ts';
import { describeFailure } from '../../ui/feedback/explainError.ts';
import { toast } from '../../ui/feedback/toast.ts';
import { formatDollars } from '../../ui/text/format.ts';
import { payoutFor, verdictOf, type Proposal } from './verdict.ts';

type AcceptButtonProps = ButtonProps & { market: MarketView; proposal: Proposal };

/** One tap, so its label says what the holder settles for. Others see nothing. */
export function AcceptButton({ market, proposal, ...rest }: AcceptButtonProps): ReactNode {
  const { data: eligibility } = useData(disputeEligibilityQuery, { marketId: market.id });
  const { mutateAsync, isPending } = useAccept(market.id);
  const isOffline = useIsOffline();
  if (eligibility?.acceptance !== 'allowed' || !eligibility.stake) return null;

  function accept(): void {
    // By the promise, because success takes this button off the screen.
    mutateAsync(proposal.id).then(
      ({ status }) =>
        toast.success({
          title: `You accepted ${verdictOf(market, proposal).label}`,
          description: status === 'resolved' ? 'The result is final.' : 'It is not final yet.',
        }),
      (error: unknown) => toast.error(describeFailure('Unable to accept', error)),
    );
  }
  return (
    <Button loading={isPending} disabled={isOffline} onClick={accept} {...rest}>
      Accept and get {formatDollars(payoutFor(eligibility.stake, proposal.payouts))}
    </Button>
  );
}

/** For a notice, which may tell of a proposal that has since gone. */
export function AcceptNoticed({
  proposalId,
  ...rest
}: ButtonProps & { proposalId: string }): ReactNode {
  const { data: markets = [] } = useData(heldProposalsQuery);
  const market = markets.find(({ proposal }) => proposal?.id === proposalId);
  return market?.proposal && <AcceptButton market={market} proposal={market.proposal} {...rest} />;
}
