import { Span, type SpanProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { dayChange } from '#shared/markets/moves';
import type { PositionView } from '#shared/views';
import { Change } from '../../ui/market/Change.tsx';

/** Of the price of a share that is held. In dollars, it would count a move from before the bet. */
export function DayChange({ held, ...rest }: SpanProps & { held: PositionView }): ReactNode {
  const change = dayChange(held.outcome, held.position);
  if (change === undefined || held.market.status !== 'active') return null;
  return (
    <Span flexShrink="0" whiteSpace="nowrap" textStyle="xs" color="fg.muted" {...rest}>
      <Change unit="cents" value={change} /> today
    </Span>
  );
}
