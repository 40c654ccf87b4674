import { Box, Center, Grid, Text } from '@chakra-ui/react';
import { useMemo, useState, type ReactNode } from 'react';
import type { ChartRange } from '#shared/markets/trading';
import { CENT, fromDecimal, ONE, sum, type Micros } from '#shared/money';
import type { OwnLimitsView, PortfolioView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { ownLimitsQuery } from '../../data/queries/ownLimits.ts';
import { valueHistoryQuery } from '../../data/queries/portfolio.ts';
import { Chart, RANGE_NAMES, RangePicker, type Picture } from '../../ui/chart/Chart.tsx';
import { inForceAt } from '../../ui/chart/steps.ts';
import { Figure } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { Change } from '../../ui/market/Change.tsx';
import {
  formatBalance,
  formatDateTime,
  formatDollars,
  formatShortDollars,
  formatSignedDollars,
} from '../../ui/text/format.ts';
import { bettableCash } from '../funding/index.ts';

const DOLLARS = {
  format: (dollars: number) => formatShortDollars(BigInt(Math.round(dollars * Number(ONE)))),
  max: Infinity,
};

function ValueChart({ value }: { value: Micros }): ReactNode {
  const [range, setRange] = useState<ChartRange>('1W');
  const [pointedTime, setPointedTime] = useState<number | null>(null);
  const history = useData(valueHistoryQuery, { range });
  const points = useMemo(
    () => history.data?.map((point) => ({ ...point, time: Date.parse(point.time) })) ?? [],
    [history.data],
  );
  const picture = useMemo((): Picture | undefined => {
    const [first, last] = [points[0], points.at(-1)];
    if (!first || !last) return undefined;
    const dollars = Number(value) / Number(ONE);
    const earlier = points.map((point) => ({ time: point.time, value: Number(point.value) }));
    // The line ends at the figure above it, which prices keep moving.
    const steps = [...earlier, { time: last.time, value: dollars }];
    const scale = { ...DOLLARS, leastSpan: Math.max(1, dollars / 50) };
    return { lines: [{ color: 'chart.1', steps }], from: first.time, to: last.time, scale };
  }, [points, value]);
  const isPast = pointedTime !== null && pointedTime !== picture?.to;
  const pointed = isPast ? inForceAt(points, pointedTime) : undefined;
  const from = points[0] && `from ${formatBalance(points[0].value)} to`;

  return (
    <Panel
      display="grid"
      gridTemplateColumns={{ base: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) auto' }}
      gap="3"
    >
      <Box>
        <dl>
          <Figure label="Portfolio value" textStyle="3xl">
            {formatBalance(pointed?.value ?? value)}
          </Figure>
        </dl>
        <Text textStyle="xs" color="fg.muted">
          {isPast
            ? `${formatDateTime(pointedTime)}, at market prices`
            : 'Your cash and pools, and positions at what they would sell for'}
        </Text>
      </Box>
      {history.data?.length === 0 ? (
        <Center
          gridColumn="1 / -1"
          h={{ base: '20', md: '44' }}
          px="4"
          borderRadius="control"
          bg="bg.subtle"
        >
          <Text textStyle="sm" color="fg.muted" textAlign="center">
            Your value over time appears here after your first deposit.
          </Text>
        </Center>
      ) : (
        <>
          <Chart
            gridColumn="1 / -1"
            h={{ base: '36', md: '44' }}
            picture={picture}
            query={history}
            description={`Value chart, counting deposits and withdrawals. ${RANGE_NAMES[range]}: ${from ?? 'now'} ${formatBalance(value)}.`}
            onPoint={setPointedTime}
          />
          <RangePicker
            gridArea={{ lg: '1 / 2' }}
            alignSelf="start"
            value={range}
            onChange={setRange}
          />
        </>
      )}
    </Panel>
  );
}

function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text textStyle="xs" fontWeight="normal" color="fg.muted">
      {children}
    </Text>
  );
}

const toNearestCent = (amount: string): Micros => ((fromDecimal(amount) + CENT / 2n) / CENT) * CENT;

function describeCash(cash: string, limits: OwnLimitsView): string {
  if (limits.excludedUntil) return 'Withdraw only, during your break';
  const bettable = bettableCash(cash, limits);
  if (bettable === fromDecimal(cash)) return 'Free to bet';
  return `${formatBalance(bettable)} to bet. The rest is above your deposit limit`;
}

export function Summary({ portfolio }: { portfolio: PortfolioView }): ReactNode {
  const { cash, reserved, positionsValue, exitValue, realizableValue, realizedPnl, realizablePnl } =
    portfolio;
  const { poolsValue } = portfolio;
  // Each part is rounded as it is shown, so that the figures add up.
  const value = fromDecimal(cash) + sum([reserved, realizableValue, poolsValue].map(toNearestCent));
  const unsellable = fromDecimal(realizableValue) - fromDecimal(exitValue);
  const limits = useData(ownLimitsQuery).data;
  return (
    <Grid
      as="section"
      aria-label="Summary"
      gridTemplateColumns={{ base: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 18rem' }}
      gap="4"
    >
      <ValueChart value={value} />
      <Panel
        as="dl"
        display="flex"
        flexWrap="wrap"
        css={{ '& > *': { flex: { base: '1 1 40%', md: '1 1 100%' } } }}
        alignContent="space-between"
        gap="4"
        textStyle="xl"
      >
        <Figure label="Cash">
          {formatBalance(cash)}
          <Note>{limits && describeCash(cash, limits)}</Note>
          {reserved !== '0' && <Note>{formatDollars(reserved)} more in open orders</Note>}
        </Figure>
        <Figure label="In positions">
          {formatDollars(realizableValue)}
          <Note>
            {unsellable > 0n ? `${formatDollars(unsellable)} of it awaits a result` : 'If sold now'}
          </Note>
          <Note>{formatDollars(positionsValue)} at market prices</Note>
          {poolsValue !== '0' && <Note>{formatDollars(poolsValue)} more in pools</Note>}
        </Figure>
        <Figure label="Total profit" minW="full">
          <Change
            value={fromDecimal(realizedPnl) + fromDecimal(realizablePnl)}
            fontWeight="semibold"
          />
          <Note>
            {formatSignedDollars(realizedPnl)} realized · {formatSignedDollars(realizablePnl)}{' '}
            unrealized
          </Note>
        </Figure>
      </Panel>
    </Grid>
  );
}
