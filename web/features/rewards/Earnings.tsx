import { Grid, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { fromDecimal, type Micros } from '#shared/money';
import type { RewardsView } from '#shared/views';
import { Figure } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatEarned } from './formatEarned.ts';

type Own = NonNullable<RewardsView['you']>;

export function Earnings({ you: { making, referrals } }: { you: Own }): ReactNode {
  const both = (figure: keyof Own['making']): Micros =>
    fromDecimal(making[figure]) + fromDecimal(referrals[figure]);
  const [today, unpaid] = [both('today'), both('unpaid')];
  return (
    <Panel as="section" aria-label="Your earnings">
      <Grid
        as="dl"
        templateColumns={{ base: '1fr 1fr', md: 'repeat(4, 1fr)' }}
        gap="4"
        textStyle="2xl"
      >
        <Figure label="Earned today">
          <Span color={today > 0n ? 'yes.fg' : undefined}>{formatEarned(today)}</Span>
        </Figure>
        <Figure label="In all">{formatEarned(both('total'))}</Figure>
        <Figure label="From orders">{formatEarned(making.total)}</Figure>
        <Figure label="From referrals">{formatEarned(referrals.total)}</Figure>
      </Grid>
      <Text mt="3" fontSize="xs" textStyle="proportional" color="fg.muted">
        {unpaid > 0n && `Still to be paid: ${formatEarned(unpaid)}. `}
        Rewards reach your cash each hour, or later if the house is short. A day ends at midnight
        UTC.
      </Text>
    </Panel>
  );
}
