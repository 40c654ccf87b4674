import { Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { ownRefundQuery } from '../../data/queries/voids.ts';
import { useUser } from '../../data/session/session.ts';
import { formatDollars } from '../../ui/text/format.ts';
import { PayoutRows } from './OutcomeRows.tsx';
import { openProposal, type Verdict } from './verdict.ts';
import { REFUND_RULE } from './voids/rule.ts';

function ProposedRefund(params: { marketId: string; proposalId: string }): ReactNode {
  const own = useData(ownRefundQuery, params, { enabled: useUser() !== null }).data;
  return (
    <Text textStyle="sm" fontVariantNumeric="normal">
      {own ? (
        <>
          If this stands, you get back{' '}
          <Span fontWeight="semibold">{formatDollars(own.refund)}</Span>
          {Number(own.refund) < Number(own.claim) &&
            ` of your claim of ${formatDollars(own.claim)}, as the market holds too little to meet every claim`}
          .
        </>
      ) : (
        `As far as the market's money goes, holders get back ${REFUND_RULE}.`
      )}
    </Text>
  );
}

/** What a split or a void pays. */
export function ResultPayouts({
  market,
  verdict,
}: {
  market: MarketView;
  verdict: Verdict;
}): ReactNode {
  if (verdict.payouts.some((payout) => payout !== '0')) {
    return <PayoutRows market={market} payouts={verdict.payouts} />;
  }
  const proposal = openProposal(market);
  return proposal && <ProposedRefund marketId={market.id} proposalId={proposal.id} />;
}
