import type { ReactNode } from 'react';
import type { RewardsView } from '#shared/views';
import { Panel } from '../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../ui/layout/Rows.tsx';
import { formatCents, formatPercent } from '../../ui/text/format.ts';

export function WhatQualifies({ terms }: Pick<RewardsView, 'terms'>): ReactNode {
  const { maxDistance, minPrice, maxPrice, dailyCap } = terms;
  return (
    <Panel as="section" aria-label="What qualifies" title="What qualifies">
      <Rows>
        <Row
          name="Rest a limit order on each side"
          detail="Such as one to buy Yes and one to buy No. The side with fewer dollars counts."
        />
        <Row
          name={`Stay within ${formatCents(maxDistance)} of the price`}
          detail={`Nearer orders earn more. The price must be from ${formatCents(minPrice)} to ${formatCents(maxPrice)}, and the market must be trading.`}
        />
        <Row
          name={`Earn up to ${formatPercent(dailyCap)} of those dollars a day`}
          detail="About once a minute, at a moment that nobody can foresee, the makers in the book share that minute's part of the daily sum."
        />
        <Row
          name="Anyone can take your orders"
          detail="When news breaks they may fill at an old price, and lose more than they earned."
        />
      </Rows>
    </Panel>
  );
}
