import { Button, Grid, Span, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { outcomeLabel, outcomeTone, yesNoPair } from '#shared/markets/outcomes';
import type { Position } from '#shared/markets/trading';
import type { MarketView, OutcomeView } from '#shared/views';
import { openDialog, type BetDialog } from '../../../data/dialogs.ts';
import { useIsOnBreak, useIsPaused } from '../../../data/queries/pause.ts';
import { formatCents } from '../../../ui/text/format.ts';

interface BetButtonProps extends Omit<ButtonProps, 'position'> {
  market: MarketView;
  outcome: OutcomeView;
  position?: Position;
  label: string;
  price: string;
}

export function BetButton(props: BetButtonProps): ReactNode {
  const { market, outcome, position = 'yes', label, price, disabled, ...rest } = props;
  const isPaused = useIsPaused(market);
  const isOnBreak = useIsOnBreak();
  const bet: BetDialog = { kind: 'bet', marketId: market.id, outcomeId: outcome.id, position };
  const subject = market.outcomes.length > 2 ? `${outcome.name}, ${market.title}` : market.title;
  return (
    <Button
      variant="subtle"
      aria-label={`Bet ${label} ${price}: ${subject}`}
      onClick={() => openDialog(bet)}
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
