import { Badge, Box, Flex, Grid, Span, Stack, Text } from '@chakra-ui/react';
import { ShieldAlert, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { explorerUrl } from '#shared/custody/clusters';
import { DELAY_REASONS } from '#shared/custody/treasury';
import { fromDecimal, toDecimal } from '#shared/money';
import type { ReserveBreakdownView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { breakdownQuery, type Reserves } from '../../data/queries/reserves.ts';
import { useSite } from '../../data/queries/site.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { Fact, Facts, Figure } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatDateTime, formatDollars } from '../../ui/text/format.ts';
import { Hash } from './Hash.tsx';

const PARTS = [
  { name: 'cash', label: "Traders' cash", color: 'brand.solid' },
  { name: 'reserved', label: 'Held for open orders', color: 'brand.border' },
  { name: 'collateral', label: 'Backing shares in markets', color: 'yes.solid' },
  { name: 'suspense', label: 'Deposits with no owner yet', color: 'warning.solid' },
  { name: 'withdrawing', label: 'Withdrawals on their way', color: 'border.control' },
] as const;

function Verdict({ onChain, owed, isFrozen }: Reserves): ReactNode {
  const shortfall = fromDecimal(owed) - fromDecimal(onChain);
  if (shortfall <= 0n && !isFrozen) {
    return (
      <Badge colorPalette="yes">
        <ShieldCheck size={14} /> Backed in full
      </Badge>
    );
  }
  return (
    <Badge colorPalette="no">
      <ShieldAlert size={14} />
      {shortfall > 0n ? `Short by ${toDecimal(shortfall)} USDC` : 'Frozen by the issuer'}
    </Badge>
  );
}

function Parts({ parts, inFlight }: ReserveBreakdownView): ReactNode {
  const present = PARTS.filter(({ name }) => parts[name] !== '0');
  return (
    <div>
      <Flex aria-hidden h="2.5" gap="0.5" borderRadius="full" overflow="hidden" bg="bg.muted">
        {present.map(({ name, color }) => (
          <Box key={name} minW="1" bg={color} style={{ flexGrow: Number(parts[name]) * 1e6 }} />
        ))}
      </Flex>
      <Facts aria-label="What is owed" mt="3" textStyle="sm">
        {PARTS.map(({ name, label, color }) => (
          <Fact
            key={name}
            label={
              <>
                <Span display="inline-block" boxSize="2" me="2" borderRadius="full" bg={color} />
                {label}
              </>
            }
          >
            {formatDollars(parts[name])}
          </Fact>
        ))}
        {inFlight !== '0' && (
          <Fact label="Moved while this was read">{formatDollars(-fromDecimal(inFlight))}</Fact>
        )}
      </Facts>
    </div>
  );
}

function Wallet(props: { label: string; name: string; address: string }): ReactNode {
  const { label, name, address } = props;
  const cluster = useSite().data?.cluster;
  const explorer = cluster && explorerUrl(cluster, 'address', address);
  return (
    <Hash label={label} value={address} name={`${name}'s address`}>
      {explorer ? (
        <AppLink to={explorer} variant="underline">
          {address}
        </AppLink>
      ) : undefined}
    </Hash>
  );
}

function Wallets({ address, hot, unswept, cold }: ReserveBreakdownView): ReactNode {
  return (
    <Stack gap="3" role="group" aria-label="Where the USDC is">
      <Wallet label={`Treasury · ${formatDollars(hot)}`} name="the treasury" address={address} />
      {cold.map(({ address, balance, counted }) => (
        <Wallet
          key={address}
          label={`Cold wallet · ${formatDollars(counted)}${counted === balance ? '' : ` counted, of ${formatDollars(balance)}`}`}
          name="the cold wallet"
          address={address}
        />
      ))}
      {unswept !== '0' && (
        <div>
          <Box textStyle="label" letterSpacing="normal">
            Deposit addresses · {formatDollars(unswept)}
          </Box>
          <Text textStyle="xs" color="fg.muted">
            Not yet moved to the treasury. Each is one trader's, so they are not listed.
          </Text>
        </div>
      )}
    </Stack>
  );
}

function Figures(reserves: ReserveBreakdownView): ReactNode {
  const { onChain, owed, slot, readAt, ledgerHead } = reserves;
  const surplus = fromDecimal(onChain) - fromDecimal(owed);
  return (
    <Grid templateColumns={{ base: 'minmax(0, 1fr)', md: '1fr 1fr' }} columnGap="8" rowGap="4">
      <div>
        <Flex as="dl" wrap="wrap" columnGap="8" rowGap="3" textStyle={{ base: 'xl', md: '3xl' }}>
          <Figure label="USDC on chain">{formatDollars(onChain)}</Figure>
          <Figure label="Owed">{formatDollars(owed)}</Figure>
        </Flex>
        <Text mt="2" fontSize="sm" textStyle="prose" color="fg.muted">
          Both as of finalized slot {slot.toLocaleString('en-US')}, read {formatDateTime(readAt)}.{' '}
          {surplus > 0n
            ? `The ${formatDollars(surplus)} over is deposits that are about to be credited.`
            : 'Every dollar has an owner, so the two should be equal.'}
        </Text>
      </div>
      <Parts {...reserves} />
      <Grid
        gridColumn="1 / -1"
        templateColumns="subgrid"
        alignItems="start"
        rowGap="3"
        pt="3"
        borderTopWidth="1px"
      >
        <Wallets {...reserves} />
        <Hash
          label={`Ledger's head, batch ${ledgerHead.seq.toLocaleString('en-US')}`}
          value={ledgerHead.hash}
          name="the ledger's head"
        />
      </Grid>
    </Grid>
  );
}

export function Backing(): ReactNode {
  const query = useData(breakdownQuery);
  // A verdict that could not be renewed must not pass for a current one.
  const current = { ...query, data: query.error ? undefined : query.data };
  return (
    <Panel title="Right now" action={current.data && <Verdict {...current.data} />}>
      {current.data?.isFrozen && (
        <Notice status="warning" title="Deposits and withdrawals are paused" mb="4">
          {DELAY_REASONS.frozen}
        </Notice>
      )}
      <Loaded query={current} what="the reserves" rows={4}>
        {(reserves) => <Figures {...reserves} />}
      </Loaded>
    </Panel>
  );
}
