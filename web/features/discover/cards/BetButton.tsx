import { Button, Grid, Span, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { outcomeLabel, outcomeTone, yesNoPair } from '#shared/markets/outcomes';
import type { MarketView } from '#shared/views';
import { useIsOnBreak, useIsPaused } from '../../../data/queries/pause.ts';
import { formatCents } from '../../../ui/text/format.ts';
import { betAction, type Bet } from './bet.ts';

type BetButtonProps = Bet & Omit<ButtonProps, 'position'>;

export function BetButton(props: BetButtonProps): ReactNode {
  const { market, outcome, position, label, price, disabled, ...rest } = props;
  const isPaused = useIsPaused(market);
  const isOnBreak = useIsOnBreak();
  return (
    <Button
      variant="subtle"
      {...betAction(props)}
      disabled={isPaused || isOnBreak || disabled}
      gap="1.5"
      px="1"
      {...rest}
    >
      <Span truncate fontVariantNumeric="normal">
        {label}
      </Span>{' '}
      {price}
    </Button>
  );
}

/** The two sides of a two-outcome market. Named sides are neither green nor red. */
export function BetButtons({ market }: { market: MarketView }): ReactNode {
  const pair = yesNoPair(market);
  return (
    <Grid templateColumns="repeat(2, minmax(0, 1fr))" gap="2">
      {(pair ? [pair.yes, pair.no] : market.outcomes).map((outcome) => (
        <BetButton
          key={outcome.id}
          market={market}
          outcome={outcome}
          label={outcomeLabel(outcome)}
          price={formatCents(outcome.probability)}
          colorPalette={pair ? outcomeTone(outcome) : 'brand'}
        />
      ))}
    </Grid>
  );
}
