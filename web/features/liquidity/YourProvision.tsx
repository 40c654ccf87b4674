import { Button, Flex, Grid, Heading, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { MarketView, PoolView } from '#shared/views';
import { Figure } from '../../ui/layout/Facts.tsx';
import { lazyDialog } from '../../ui/lazy.tsx';
import { WorthByResult } from '../../ui/market/WorthByResult.tsx';
import { formatDateTime, formatDollars, formatPercent } from '../../ui/text/format.ts';

const WithdrawDialog = lazyDialog(
  async () => (await import('./WithdrawDialog.tsx')).WithdrawDialog,
);

/** Why it cannot be withdrawn now. */
function holdOn(market: MarketView, { isCreators }: PoolView): string | undefined {
  if (isCreators || market.proposal || market.status === 'resolved') {
    return 'It returns to your cash when the market resolves.';
  }
  return market.halted ? 'It cannot leave while the market is paused.' : undefined;
}

function noticeOf({ leavingFraction, leavesAt }: PoolView): string | undefined {
  if (!leavingFraction || !leavesAt) return undefined;
  return `${leavingFraction === '1' ? 'All' : formatPercent(leavingFraction)} of it leaves on ${formatDateTime(leavesAt)}.`;
}

export function YourProvision({
  market,
  provision,
}: {
  market: MarketView;
  provision: PoolView;
}): ReactNode {
  const [isWithdrawing, setWithdrawing] = useState(false);
  const hold = holdOn(market, provision);
  return (
    <Stack gap="3" pt="3" borderTopWidth="1px">
      <Flex align="center" justify="space-between" gap="3">
        <Heading as="h3" size="sm">
          Your liquidity
        </Heading>
        {!hold && (
          <Button size="sm" variant="outline" onClick={() => setWithdrawing(true)}>
            Withdraw
          </Button>
        )}
      </Flex>
      <Grid as="dl" templateColumns={{ base: '1fr 1fr', sm: 'repeat(4, 1fr)' }} gap="3">
        <Figure label="Put in">{formatDollars(provision.liquidity)}</Figure>
        <Figure label="Worth now">{formatDollars(provision.value)}</Figure>
        <Figure label="Fees earned">{formatDollars(provision.feesEarned)}</Figure>
        <Figure label="Part of the pool">
          {provision.share === '1' ? '100%' : formatPercent(provision.share)}
        </Figure>
      </Grid>
      <WorthByResult provision={provision} />
      <Text fontSize="xs" textStyle="prose" color="fg.muted" _empty={{ display: 'none' }}>
        {hold ?? noticeOf(provision)}
      </Text>
      {isWithdrawing && (
        <WithdrawDialog
          open
          market={market}
          provision={provision}
          onClose={() => setWithdrawing(false)}
        />
      )}
    </Stack>
  );
}
