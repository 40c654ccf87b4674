import { Flex, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { outcomePrice } from '#shared/markets/outcomes';
import { isTriggered, STOP_NAMES } from '#shared/markets/stops';
import { fromDecimal } from '#shared/money';
import type { MarketView, StopView } from '#shared/views';
import { OutcomeBadge } from '../../../ui/market/OutcomeBadge.tsx';
import { formatShares, formatTickCents } from '../../../ui/text/format.ts';
import { useHoldTime } from './wording.ts';

export function StopName({ stop, children }: { stop: StopView; children?: ReactNode }): ReactNode {
  return (
    <Flex align="center" gap="1.5" textStyle="sm" fontWeight="medium" whiteSpace="nowrap">
      <Span textStyle="proportional">{STOP_NAMES[stop.kind]}</Span>
      <OutcomeBadge
        outcome={{ name: stop.outcomeName }}
        position={stop.position}
        outcomeCount={stop.outcomeCount}
      />
      {children}
    </Flex>
  );
}

/** An open stop on its market's page, where the live price tells whether its wait has begun. */
export function StopLine({ stop, market }: { stop: StopView; market: MarketView }): ReactNode {
  const holdTime = useHoldTime();
  const outcome = market.outcomes.find(({ id }) => id === stop.outcomeId);
  const isAsleep = market.status === 'proposed' || market.status === 'disputed';
  const isReached =
    outcome &&
    isTriggered(stop.kind, fromDecimal(stop.triggerPrice), outcomePrice(outcome, stop.position));
  return (
    <>
      <StopName stop={stop}>
        <Span>at {formatTickCents(stop.triggerPrice)}</Span>
      </StopName>
      <Text mt="1" textStyle="xs" color="fg.muted">
        {formatShares(stop.shares)} shares · worst price {formatTickCents(stop.worstPrice)}
      </Text>
      <Text role="status" textStyle="xs" fontWeight="medium" color="warning.fg">
        {isAsleep && 'Asleep while a result is proposed. It wakes if trading reopens.'}
        {isReached &&
          !isAsleep &&
          `Reached. It tries to sell once the price has stayed there${holdTime}.`}
      </Text>
    </>
  );
}
