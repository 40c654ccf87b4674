import { Gift } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_REWARD_DISTANCE } from '#shared/markets/rewards';
import { useData } from '../../../data/cache/useData.ts';
import { openOrdersQuery } from '../../../data/queries/orders.ts';
import { rewardsQuery } from '../../../data/queries/rewards.ts';
import { useSite } from '../../../data/queries/site.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { formatCents, formatShortDollars } from '../../../ui/text/format.ts';
import { rewardOutlook } from '../order/rewards.ts';
import type { Order } from '../order/useOrder.ts';

function Outlook({ order: { subject, draft, quoted } }: { order: Order }): ReactNode {
  const { id: marketId, outcomeCount } = subject.market;
  const offer = useData(rewardsQuery).data?.markets.find((each) => each.marketId === marketId);
  const open = useData(openOrdersQuery, { marketId }).data ?? [];
  const outlook = quoted && rewardOutlook(draft, quoted, open, outcomeCount);
  if (!offer?.isPaying || !outlook) return null;
  const daily = `Makers here share up to ${formatShortDollars(offer.dailyReward)} a day.`;
  return outlook === 'earns' ? (
    <Notice status="success" icon={Gift} title="Earns rewards while it rests">
      {daily}
    </Notice>
  ) : (
    <Notice status="info" icon={Gift} title="Can earn rewards">
      Also rest an order on the other side, within {formatCents(MAX_REWARD_DISTANCE)} of its price.{' '}
      {daily}
    </Notice>
  );
}

/** Marks a limit order that would earn maker rewards. It asks nothing where none are on offer. */
export function RewardMark({ order }: { order: Order }): ReactNode {
  return useSite().data?.rewards.making && <Outlook order={order} />;
}
