import type { ReactNode } from 'react';
import { useMarket } from '../../../data/queries/markets.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { formatShares } from '../../../ui/text/format.ts';
import { choicesFor, isSameContract } from '../order/draft.ts';
import type { Quoted } from '../order/quoted.ts';
import { redemptionOf } from '../order/redemption.ts';
import type { Order } from '../order/useOrder.ts';

/** Buying the other side of a position sells it, which the button alone would not say. */
export function RedemptionNotice({ order, quoted }: { order: Order; quoted: Quoted }): ReactNode {
  const { subject, draft, label } = order;
  const market = useMarket(subject.market.id).data;
  const redemption = redemptionOf(quoted);
  if (!redemption || !market) return null;
  const held = choicesFor(market, draft.outcomeId).find((each) => !isSameContract(each, draft));
  const { pairs, kept } = redemption;
  return (
    <Notice
      status="info"
      title={`Cashes out ${formatShares(pairs)} of your ${held?.label ?? 'other'} shares`}
    >
      One share of each side makes $1. You keep {kept > 0n ? formatShares(kept) : 'no'} shares of{' '}
      {label}.
    </Notice>
  );
}
