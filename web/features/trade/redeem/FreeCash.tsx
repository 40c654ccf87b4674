import { Button } from '@chakra-ui/react';
import { Combine } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { groupBy } from '#shared/group-by';
import { at } from '#shared/invariant';
import { CENT } from '#shared/money';
import type { PositionView } from '#shared/views';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { lazyDialog } from '../../../ui/lazy.tsx';
import { formatDollars } from '../../../ui/text/format.ts';
import { offsetIn } from './offset.ts';
import type { RedeemSheetProps } from './RedeemSheet.tsx';

const RedeemSheet = lazyDialog<RedeemSheetProps>(
  async () => (await import('./RedeemSheet.tsx')).RedeemSheet,
);

interface FreeCashProps {
  /** Active ones, in any markets. */
  positions: PositionView[];
  namesMarket?: boolean;
}

/** Offers the cash that positions are sure to pay, for each market that has some. */
export function FreeCash({ positions, namesMarket }: FreeCashProps): ReactNode {
  const [shown, setShown] = useState<Omit<RedeemSheetProps, 'onClose'> & { opening: number }>();
  const undecided = positions.filter(({ market }) => ['active', 'closed'].includes(market.status));
  const offers = [...groupBy(undecided, ({ marketId }) => marketId).values()].flatMap((held) => {
    const { market } = at(held, 0);
    // The amount does not depend on the order of the outcomes.
    const ids = [...new Set(held.map(({ outcomeId }) => outcomeId))];
    const { amount } = offsetIn(held, market.outcomeCount, ids);
    return amount >= CENT ? { market, held, amount } : [];
  });
  return (
    <>
      {offers.map(({ market, held, amount }) => (
        <Notice
          key={market.id}
          status="info"
          icon={Combine}
          mb="4"
          title={`${formatDollars(amount)} is yours whichever outcome wins`}
          action={
            <Button
              size="sm"
              onClick={() =>
                setShown({ market, held, open: true, opening: (shown?.opening ?? 0) + 1 })
              }
            >
              Free {formatDollars(amount)}
            </Button>
          }
        >
          Your shares {namesMarket && `in “${market.title}” `}offset each other, so you can have it
          now.
        </Notice>
      ))}
      {shown && (
        <RedeemSheet
          key={shown.opening}
          market={shown.market}
          held={shown.held}
          open={shown.open}
          onClose={() => setShown({ ...shown, open: false })}
        />
      )}
    </>
  );
}
