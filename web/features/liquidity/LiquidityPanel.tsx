import { Button, Grid, Stack, Text } from '@chakra-ui/react';
import { Droplets } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { poolPriceMove } from '#shared/markets/liquidity';
import { outcomeLabel } from '#shared/markets/outcomes';
import type { Position } from '#shared/markets/trading';
import { fromDecimal, ONE, sum, TICK, type Micros } from '#shared/money';
import type { MarketView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { openDialog } from '../../data/dialogs.ts';
import { provisionQuery } from '../../data/queries/liquidity.ts';
import { useIsTrading } from '../../data/queries/pause.ts';
import { useUser } from '../../data/session/session.ts';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { Figure } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { lazyDialog } from '../../ui/lazy.tsx';
import { useIsPoolClosed } from '../../ui/market/useIsPoolClosed.ts';
import {
  formatDateTime,
  formatDollars,
  formatPercent,
  formatPlainCents,
  formatShortDollars,
} from '../../ui/text/format.ts';
import { plural } from '../../ui/text/plural.ts';
import { outcomeOf } from '../trade/index.ts';
import { YourProvision } from './YourProvision.tsx';

const AddDialog = lazyDialog(async () => (await import('./AddDialog.tsx')).AddDialog);

/** The side of the bet that the ticket has chosen. */
interface Side {
  outcomeId: string;
  position: Position;
  price: Micros;
}

/** Three round bets, the middle one the largest that is small beside the pool's `b`. */
function sampleBets(depth: Micros): Micros[] {
  let bet = 10n * ONE;
  while (bet * 50n <= depth) bet *= 10n;
  return [bet / 10n, bet, 5n * bet];
}

function Depth({ market, side }: { market: MarketView; side: Side }): ReactNode {
  const depth = fromDecimal(market.liquidityParameter);
  const label = outcomeLabel(
    outcomeOf(market, side.outcomeId),
    side.position,
    market.outcomes.length,
  );
  return (
    <>
      <Text color="fg.muted" textStyle="prose" overflowWrap="anywhere">
        The pool holds {formatDollars(market.liquidity)} from{' '}
        {plural(market.providerCount, 'provider')}. A bet on {label} moves its price by at most:
      </Text>
      <Grid as="dl" templateColumns="repeat(3, 1fr)" gap="2">
        {sampleBets(depth).map((bet) => {
          const move = poolPriceMove(side.price, bet, depth);
          return (
            <Figure
              key={bet}
              label={`${formatShortDollars(bet)} bet`}
              px="3"
              py="2"
              borderRadius="control"
              bg="bg.subtle"
            >
              {move < TICK ? '<0.1¢' : formatPlainCents(move)}
            </Figure>
          );
        })}
      </Grid>
    </>
  );
}

function Departures({ departures }: Pick<MarketView, 'departures'>): ReactNode {
  const [first] = departures.map(({ leavesAt }) => leavesAt).sort();
  if (!first) return null;
  const share = sum(departures.map((departure) => fromDecimal(departure.share)));
  return (
    <Notice status="warning" title={`${formatPercent(share)} of the pool is leaving`}>
      From {formatDateTime(first)}, a buy or a sale will move the price further.
    </Notice>
  );
}

/** How deep a market's pool is, and the trader's own part of it. */
export function LiquidityPanel({ market, side }: { market: MarketView; side: Side }): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const user = useUser();
  const isTrading = useIsTrading(market);
  const isOpenToAll = market.resolver === 'creator';
  const provision = useData(provisionQuery, { marketId: market.id }, { enabled: isOpenToAll }).data
    ?.provision;
  const isPoolClosed = useIsPoolClosed(market);
  const isActive = market.status === 'active' && !isPoolClosed;
  if (!isActive && (!provision || provision.returned)) return null;

  const add = isTrading && isOpenToAll && (
    <Button
      size="sm"
      variant="outline"
      onClick={() => (user ? setAdding(true) : openDialog({ kind: 'login' }))}
    >
      <Droplets /> Add liquidity
    </Button>
  );
  return (
    <Panel as="section" aria-label="Liquidity" title="Liquidity" action={add}>
      <Stack gap="3" fontSize="sm">
        {isActive && <Depth market={market} side={side} />}
        {isActive && <Departures departures={market.departures} />}
        {provision && !provision.returned && (
          <YourProvision market={market} provision={provision} />
        )}
      </Stack>
      {isAdding && (
        <AddDialog open market={market} provision={provision} onClose={() => setAdding(false)} />
      )}
    </Panel>
  );
}
