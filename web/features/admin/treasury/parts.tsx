import { Badge, Box, Grid, Heading, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { explorerUrl } from '#shared/custody/clusters';
import type { TransferStatus } from '#shared/markets/trading';
import { CENT, fromDecimal } from '#shared/money';
import { useSite } from '../../../data/queries/site.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { formatDollars } from '../../../ui/text/format.ts';

export function OnChainFacts({ children }: { children: ReactNode }): ReactNode {
  return (
    <Grid as="dl" templateColumns="auto minmax(0, 1fr)" columnGap="3" rowGap="1.5" textStyle="xs">
      {children}
    </Grid>
  );
}

interface OnChainProps {
  label: string;
  value: string | null;
  /** What an explorer would call it. */
  kind?: 'tx' | 'address';
}

/** In full, because an operator has to compare it with somebody's evidence. */
export function OnChain({ label, value, kind }: OnChainProps): ReactNode {
  const cluster = useSite().data?.cluster;
  if (!value) return null;
  const url = cluster && kind && explorerUrl(cluster, kind, value);
  return (
    <>
      <Box as="dt" color="fg.muted">
        {label}
      </Box>
      <Box as="dd" fontFamily="mono" overflowWrap="anywhere">
        {url ? (
          <AppLink to={url} variant="underline">
            {value}
          </AppLink>
        ) : (
          value
        )}
      </Box>
    </>
  );
}

export function Amount({ value }: { value: string }): ReactNode {
  return (
    <Text textStyle="lg" fontWeight="semibold">
      {fromDecimal(value) < CENT ? `${value} USDC` : formatDollars(value)}
    </Text>
  );
}

export function Section(props: { title: string; about: string; children: ReactNode }): ReactNode {
  return (
    <Box as="section" aria-label={props.title}>
      <Heading size="md">{props.title}</Heading>
      <Text mt="0.5" mb="3" fontSize="sm" textStyle="proportional" color="fg.muted">
        {props.about}
      </Text>
      {props.children}
    </Box>
  );
}

const STATUSES = {
  pending: { label: 'On its way', colorPalette: 'warning' },
  completed: { label: 'Paid', colorPalette: 'yes' },
  failed: { label: 'Not sent', colorPalette: 'no' },
};

export function TransferBadge({
  status,
  isHeld,
}: {
  status: TransferStatus;
  isHeld?: boolean;
}): ReactNode {
  const { label, colorPalette } = STATUSES[status];
  return <Badge colorPalette={colorPalette}>{isHeld ? 'On hold' : label}</Badge>;
}
