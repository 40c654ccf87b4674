import { Span, type SpanProps } from '@chakra-ui/react';
import { ArrowDownRight, ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  formatSignedCents,
  formatSignedDollars,
  formatSignedPercent,
  type Amount,
} from '../text/format.ts';

interface ChangeProps extends SpanProps {
  value: Amount;
  /** `dollars` for a profit, `cents` for a move in price. */
  unit?: 'dollars' | 'cents';
  /** What the change began from, to show it as a percentage too. */
  percentOf?: Amount;
  arrow?: boolean;
}

const RISE = { color: 'yes.fg', Arrow: ArrowUpRight };
const FALL = { color: 'no.fg', Arrow: ArrowDownRight };

/** A gain or a loss. The colour follows the sign as shown, so what rounds to zero is neutral. */
export function Change({ value, unit, percentOf, arrow, ...rest }: ChangeProps): ReactNode {
  const text = unit === 'cents' ? formatSignedCents(value) : formatSignedDollars(value);
  const trend = { '+': RISE, '-': FALL }[text.charAt(0)];
  const percent =
    percentOf === undefined ? undefined : formatSignedPercent(trend ? value : 0n, percentOf);
  return (
    <Span
      display="inline-flex"
      alignItems="center"
      gap="0.5"
      color={trend?.color ?? 'fg.muted'}
      fontWeight="medium"
      fontVariantNumeric="tabular-nums"
      whiteSpace="nowrap"
      {...rest}
    >
      {arrow && trend && <trend.Arrow size="1.1em" />}
      {percent ? `${text} (${percent})` : text}
    </Span>
  );
}
