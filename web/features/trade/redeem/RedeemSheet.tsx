import { Box, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Lot } from '#shared/markets/offsets';
import { outcomeLabel } from '#shared/markets/outcomes';
import type { MarketView, PositionView } from '#shared/views';
import { useIsOffline } from '../../../data/api/connection.ts';
import { useMarket } from '../../../data/queries/markets.ts';
import { useRedeem } from '../../../data/queries/orders.ts';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { Fact, Facts } from '../../../ui/layout/Facts.tsx';
import { FormSheet } from '../../../ui/overlays/FormSheet.tsx';
import { formatDollars, formatShares } from '../../../ui/text/format.ts';
import { offsetIn } from './offset.ts';

export interface RedeemSheetProps {
  market: PositionView['market'];
  held: PositionView[];
  open: boolean;
  onClose: () => void;
}

function Lots({ lots, market: { outcomes } }: { lots: Lot[]; market: MarketView }): ReactNode {
  return lots.map(({ outcome, position, shares }) => (
    <Fact
      key={`${outcome}/${position}`}
      label={outcomeLabel({ name: outcomes[outcome]?.name ?? '' }, position, outcomes.length)}
      overflowWrap="anywhere"
    >
      {formatShares(shares)}&nbsp;shares
    </Fact>
  ));
}

function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Box textStyle="sm">
      <Text mb="2" fontWeight="semibold">
        {title}
      </Text>
      <Facts>{children}</Facts>
    </Box>
  );
}

function Exchange({ market, held }: { market: MarketView; held: PositionView[] }): ReactNode {
  const ids = market.outcomes.map(({ id }) => id);
  const { amount, given, received } = offsetIn(held, ids.length, ids);
  return (
    <>
      <Group title="You receive">
        <Fact label="Cash">{formatDollars(amount)}</Fact>
        <Lots lots={received} market={market} />
      </Group>
      <Group title="You give up">
        <Lots lots={given} market={market} />
      </Group>
    </>
  );
}

export function RedeemSheet({
  market: { id, title },
  held,
  open,
  onClose,
}: RedeemSheetProps): ReactNode {
  const market = useMarket(id);
  const request = useRedeem();
  const isOffline = useIsOffline();

  function submit(): void {
    request.mutate(id, {
      onSuccess({ amount }) {
        if (amount === '0') toast.info({ title: 'These shares no longer offset' });
        else toast.success({ title: `${formatDollars(amount)} is now cash` });
        onClose();
      },
    });
  }

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Free your cash"
      subject={title}
      onSubmit={submit}
      request={request}
      submitLabel="Redeem shares"
      submitProps={{ disabled: isOffline || !market.data }}
      beforeSubmit={<NeedsConnection action="Redeeming" />}
    >
      <Loaded query={market} what="this market" rowHeight="8">
        {(loaded) => <Exchange market={loaded} held={held} />}
      </Loaded>
      <Text textStyle="xs" color="fg.muted">
        You end with the same total whichever outcome wins, and pay no fee. As with a sale, stops on
        the shares that you give up shrink or end, and a void refunds only what you still hold.
      </Text>
    </FormSheet>
  );
}
