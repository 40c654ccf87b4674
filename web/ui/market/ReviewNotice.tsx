import { CirclePause } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { venueName } from '../../venue/look.ts';
import { Notice } from '../feedback/Notice.tsx';
import { formatDateTime } from '../text/format.ts';

type ReviewNoticeProps = Partial<ComponentProps<typeof Notice>> & { market: MarketView };

/** Why a market is paused after a restore. Nothing for any other market. */
export function ReviewNotice({ market, ...look }: ReviewNoticeProps): ReactNode {
  if (!market.review) return null;
  return (
    <Notice status="warning" icon={CirclePause} title="Paused after a restore" {...look}>
      {venueName()} was restored from a backup of {formatDateTime(market.review.copyTakenAt)}, and
      later trades are lost. Nothing trades or pays here until an operator has reviewed this market.
      Open orders and stops were cancelled.
    </Notice>
  );
}
