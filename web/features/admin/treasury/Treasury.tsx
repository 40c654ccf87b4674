import { Badge, Box, Flex, Grid, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { fromDecimal, sum, toDecimal } from '#shared/money';
import type { TreasuryView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { treasuryQuery } from '../../../data/queries/operator.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Fact, Facts, Figure } from '../../../ui/layout/Facts.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { formatDollars } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';

const LAMPORTS_PER_SOL = 1e9;
const SOL = new Intl.NumberFormat('en-US', { maximumFractionDigits: 4 });

function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text mt="0.5" textStyle="xs" fontWeight="normal" color="fg.muted">
      {children}
    </Text>
  );
}

function Backing({ onChain, owed, frozen, unexplainedSurplus }: TreasuryView): ReactNode {
  const shortfall = fromDecimal(owed) - fromDecimal(onChain);
  // Exact, since a shortfall too small to show in cents is still one.
  if (shortfall > 0n) return <Badge colorPalette="no">Short by {toDecimal(shortfall)} USDC</Badge>;
  if (frozen) return <Badge colorPalette="no">Frozen by the issuer</Badge>;
  if (unexplainedSurplus) return <Badge colorPalette="warning">Unexplained surplus</Badge>;
  return <Badge colorPalette="yes">Backed in full</Badge>;
}

function Figures(treasury: TreasuryView): ReactNode {
  const { address, onChain, owed, suspense, withdrawing, lamports, lowOnSol } = treasury;
  return (
    <>
      <Grid
        as="dl"
        templateColumns={{ sm: 'repeat(3, 1fr)' }}
        gap="4"
        textStyle={{ base: 'xl', md: '2xl' }}
      >
        <Figure label="USDC on chain">
          {formatDollars(onChain)}
          <Note>As of slot {treasury.slot.toLocaleString('en-US')}</Note>
        </Figure>
        <Figure label="Owed">
          {formatDollars(owed)}
          <Note>
            With {formatDollars(suspense)} in suspense and {formatDollars(withdrawing)} being
            withdrawn
          </Note>
        </Figure>
        <Figure label="SOL for fees">
          <Span color={lowOnSol ? 'warning.fg' : undefined}>
            {SOL.format(lamports / LAMPORTS_PER_SOL)} SOL
          </Span>
          <Note>Enough for {plural(treasury.payoutsLeft, 'withdrawal')}</Note>
        </Figure>
      </Grid>
      <Facts aria-label="Where the USDC is" mt="4" pt="3" borderTopWidth="1px" textStyle="sm">
        <Fact label="Hot, in the treasury">{formatDollars(treasury.hot)}</Fact>
        <Fact label="Unswept, at personal addresses">{formatDollars(treasury.unswept)}</Fact>
        <Fact label="Cold">
          {treasury.cold
            ? formatDollars(sum(treasury.cold.wallets.map(({ counted }) => fromDecimal(counted))))
            : 'No cold wallet'}
        </Fact>
      </Facts>
      <Flex align="center" gap="2" mt="4" pt="3" borderTopWidth="1px">
        <Box
          flex="1"
          minW="0"
          fontFamily="mono"
          textStyle="xs"
          color="fg.muted"
          overflowWrap="anywhere"
        >
          {address}
        </Box>
        <CopyButton value={address} label="Copy the treasury's address" iconOnly />
      </Flex>
    </>
  );
}

export function Treasury(): ReactNode {
  const query = useData(treasuryQuery);
  // A verdict that could not be renewed must not pass for a current one.
  const current = { ...query, data: query.error ? undefined : query.data };
  return (
    <Panel title="Treasury" action={current.data && <Backing {...current.data} />}>
      <Loaded query={current} what="the treasury" rows={2}>
        {(treasury) => <Figures {...treasury} />}
      </Loaded>
    </Panel>
  );
}
