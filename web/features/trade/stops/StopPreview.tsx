import { Button } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { feeOn, poolPriceAfterSale, poolProceeds } from '#shared/markets/pricing';
import { fromDecimal, toDecimal, valueAt, type Micros } from '#shared/money';
import type { PositionView } from '#shared/views';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Fact, Facts } from '../../../ui/layout/Facts.tsx';
import { Change } from '../../../ui/market/Change.tsx';
import { formatBalance, formatShares, formatTickCents } from '../../../ui/text/format.ts';
import { shortfallOf, type Plan } from './plan.ts';

interface StopPreviewProps {
  plan: Plan;
  held: PositionView;
  feeRate: Micros;
}

/** What the pool would pay from the trigger down, and the least that a whole sale brings, after fees. */
export function StopPreview({ plan, held, feeRate }: StopPreviewProps): ReactNode {
  if (plan.depth === null) {
    return (
      <Notice status="warning" title="It may not sell">
        Once the pool has closed, it sells only to traders who bid {formatTickCents(plan.worst)} or
        more.
        {plan.terms.kind === 'stop_loss' &&
          ' So that nobody can fake a fall, it then fires only if as many shares as yours stay for sale at its price or below.'}
      </Notice>
    );
  }
  const sold = shortfallOf(plan)?.poolShares ?? plan.shares;
  const fall = plan.trigger - poolPriceAfterSale(plan.trigger, sold, plan.depth);
  const fee = valueAt(valueAt(plan.depth, fall), feeRate);
  const proceeds = poolProceeds(plan.trigger, sold, plan.depth) - fee;
  const cost = (fromDecimal(held.amount) * sold) / fromDecimal(held.shares);
  return (
    <Facts textStyle="sm" gap="1">
      <Fact label={`${formatShares(sold)} shares bring about`}>
        {formatBalance(proceeds)} <Change value={proceeds - cost} />
      </Fact>
      {sold === plan.shares && (
        <Fact label={`At ${formatTickCents(plan.worst)}, the worst price`}>
          {formatBalance(valueAt(sold, plan.worst) - feeOn(sold, plan.worst, feeRate))}
        </Fact>
      )}
    </Facts>
  );
}

interface ShortfallNoticeProps {
  plan: Plan;
  onWorst: (cents: string) => void;
}

/** Warns of a pool that is too thin for the sale. */
export function ShortfallNotice({ plan, onWorst }: ShortfallNoticeProps): ReactNode {
  const shortfall = shortfallOf(plan);
  if (!shortfall) return null;
  const lowerTo = (price: Micros): ReactNode => (
    <Button
      size="xs"
      variant="outline"
      colorPalette="warning"
      onClick={() => onWorst(toDecimal(price * 100n))}
    >
      Lower the worst price to {formatTickCents(price)}
    </Button>
  );
  return (
    <Notice
      status="warning"
      title="It may sell only part"
      action={shortfall.enough !== undefined && lowerTo(shortfall.enough)}
    >
      Above {formatTickCents(plan.worst)}, the pool would buy about{' '}
      {formatShares(shortfall.poolShares)} of these {formatShares(plan.shares)} shares.
    </Notice>
  );
}
