import { Box, Button, Flex, Grid, Span, Stack, StackSeparator } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { outcomeLabel } from '#shared/markets/outcomes';
import { fromDecimal } from '#shared/money';
import type { PositionView } from '#shared/views';
import { useIsTrading } from '../../data/queries/pause.ts';
import { usePositions } from '../../data/queries/portfolio.ts';
import { LoadFailed } from '../../ui/feedback/LoadFailed.tsx';
import { Figure } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { Change } from '../../ui/market/Change.tsx';
import { OutcomeBadge } from '../../ui/market/OutcomeBadge.tsx';
import { formatDollars, formatShares, formatTickCents } from '../../ui/text/format.ts';
import { SharePositionButton } from '../sharing/index.ts';
import { allSharesText, FreeCash, StopButton, useStopSheet, type Ticket } from '../trade/index.ts';

function Holding({ held, ticket }: { held: PositionView; ticket: Ticket }): ReactNode {
  const { outcome, outcomeId, position, market, amount, payout, exitValue } = held;
  const worth = payout ?? held.currentValue;
  const canSell = useIsTrading(ticket.market);
  // At the last price, one's own price impact would count as profit.
  const realizable = payout ?? exitValue ?? worth;
  const stops = useStopSheet();
  const label = outcomeLabel(outcome, position, market.outcomeCount);
  const sell = (): void =>
    ticket.open({ outcomeId, position, side: 'sell', kind: 'market', shares: allSharesText(held) });
  return (
    <Box>
      <Flex align="center" wrap={{ base: 'wrap', md: 'nowrap' }} gap="2">
        <OutcomeBadge
          size="lg"
          outcome={outcome}
          position={position}
          outcomeCount={market.outcomeCount}
        />
        <Span
          order={{ base: 1, md: 0 }}
          flex={{ base: '1 0 100%', md: '1 1 9rem' }}
          textStyle="sm"
          color="fg.muted"
        >
          {formatShares(held.shares)} shares at {formatTickCents(held.pricePerShare)}
        </Span>
        <SharePositionButton held={held} size="sm" ms="auto" />
        {ticket.market.status === 'active' && (
          <StopButton
            held={held}
            size="sm"
            aria-label={`Set a stop on your ${label} shares`}
            onClick={() => stops.open(held)}
          />
        )}
        {canSell && (
          <Button
            size="sm"
            variant="outline"
            aria-label={`Sell your ${label} shares`}
            onClick={sell}
          >
            Sell
          </Button>
        )}
      </Flex>
      <Grid as="dl" gridTemplateColumns={{ base: '1fr 1fr', lg: 'repeat(4, 1fr)' }} gap="3" mt="3">
        <Figure label="Amount">{formatDollars(amount)}</Figure>
        <Figure label={payout === null ? 'Current value' : 'Paid to you'}>
          {formatDollars(worth)}
        </Figure>
        {canSell && exitValue !== null && (
          <Figure label="If sold now">{formatDollars(exitValue)}</Figure>
        )}
        <Figure label={payout === null && exitValue !== null ? 'Profit if sold' : 'Profit'}>
          <Change
            value={fromDecimal(realizable) - fromDecimal(amount)}
            percentOf={amount}
            fontWeight="semibold"
            whiteSpace="normal"
          />
        </Figure>
      </Grid>
      {stops.sheet}
    </Box>
  );
}

/** What the trader holds here and, once the market is resolved, what came of all that they held. */
export function YourPosition({ ticket }: { ticket: Ticket }): ReactNode {
  const { id: marketId, status } = ticket.market;
  const active = usePositions({ status: 'active', marketId });
  const settled = usePositions({ status: 'settled', marketId }, { enabled: status === 'resolved' });
  const positions = new Map(
    [...(active.data ?? []), ...(settled.data ?? [])].map((held) => [held.id, held]),
  );
  const failed = [active, settled].find((query) => query.isLoadingError);
  if (positions.size === 0 && !failed) return null;
  return (
    <Panel as="section" aria-label="Your Position" title="Your Position">
      {failed && (
        <LoadFailed title="Unable to load your position" py="4" onRetry={failed.refetch} />
      )}
      <FreeCash positions={active.data ?? []} />
      <Stack gap="4" separator={<StackSeparator />}>
        {[...positions.values()].map((held) => (
          <Holding key={held.id} held={held} ticket={ticket} />
        ))}
      </Stack>
    </Panel>
  );
}
