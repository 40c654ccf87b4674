import { Button } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { fromDecimal, toDecimal, valueAt, type Micros } from '#shared/money';
import type { MarketView, PositionView } from '#shared/views';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Fact, Facts } from '../../../ui/layout/Facts.tsx';
import { Change } from '../../../ui/market/Change.tsx';
import { formatBalance, formatShares, formatTickCents } from '../../../ui/text/format.ts';
import { shortfallOf, type Plan } from './plan.ts';

interface StopPreviewProps {
  plan: Plan;
  held: PositionView;
  market: MarketView | undefined;
  onWorst: (cents: string) => void;
}

/** What the sale would bring at the worst, and whether the pool is deep enough for it. */
export function StopPreview({ plan, held, market, onWorst }: StopPreviewProps): ReactNode {
  const least = valueAt(plan.shares, plan.worst);
  const cost = (fromDecimal(held.amount) * plan.shares) / fromDecimal(held.shares);
  const shortfall = market && shortfallOf(plan, fromDecimal(market.liquidityParameter));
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
    <>
      <Facts textStyle="sm">
        <Fact label="If all sell, you get at least">{formatBalance(least)}</Fact>
        <Fact label="Profit at that price">
          <Change value={least - cost} fontWeight="semibold" />
        </Fact>
      </Facts>
      {shortfall && (
        <Notice
          status="warning"
          title="It may sell only part"
          action={shortfall.enough !== undefined && lowerTo(shortfall.enough)}
        >
          Above {formatTickCents(plan.worst)}, the pool would buy about{' '}
          {formatShares(shortfall.poolShares)} of these {formatShares(plan.shares)} shares.
        </Notice>
      )}
    </>
  );
}
