import { Badge, Span, type BadgeProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { isYesOrNo, outcomeLabel, outcomeTone } from '#shared/markets/outcomes';
import type { Position } from '#shared/markets/trading';

interface OutcomeBadgeProps extends Omit<BadgeProps, 'position'> {
  outcome: { name: string };
  position?: Position;
  outcomeCount?: number;
}

/** Names a holding. Its children, such as a price, follow the name and are never cut short. */
export function OutcomeBadge(props: OutcomeBadgeProps): ReactNode {
  const { outcome, position, outcomeCount = 2, children, ...rest } = props;
  const label = outcomeLabel(outcome, position, outcomeCount);
  // Neither of two rivals is the "yes".
  const isRival = outcomeCount === 2 && position !== 'no' && !isYesOrNo(outcome);
  const palette = isRival ? 'brand' : outcomeTone(outcome, position, outcomeCount);
  return (
    <Badge
      colorPalette={palette}
      minW="0"
      maxW="full"
      flexShrink={/^(Yes|No)$/.test(label) ? 0 : 1}
      {...rest}
    >
      <Span truncate title={label} textStyle="proportional">
        {label}
      </Span>{' '}
      {children}
    </Badge>
  );
}
