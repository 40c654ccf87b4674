import { Box, Flex, Grid, Span } from '@chakra-ui/react';
import { useMemo, useState, type ReactNode } from 'react';
import { byProbability, isYesNo, outcomeLabel } from '#shared/markets/outcomes';
import { RANGE_MS, type ChartRange } from '#shared/markets/trading';
import { fromDecimal } from '#shared/money';
import type { MarketView, OutcomeView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { marketFillsQuery } from '../../data/queries/fills.ts';
import { priceHistoryQuery } from '../../data/queries/priceHistory.ts';
import { Chart, RANGE_NAMES, RangePicker, type Picture } from '../../ui/chart/Chart.tsx';
import { inForceAt } from '../../ui/chart/steps.ts';
import { useNow } from '../../ui/hooks/useNow.ts';
import { Panel } from '../../ui/layout/Panel.tsx';
import { Change } from '../../ui/market/Change.tsx';
import {
  formatCents,
  formatDateTime,
  formatPercent,
  formatTickCents,
} from '../../ui/text/format.ts';
import { listedOutcomes } from '../trade/index.ts';
import { ChartCaption } from './ChartCaption.tsx';
import { marksOf, type ChartMark } from './chartMarks.ts';
import { useSteadyOrder } from './useSteadyOrder.ts';

const LEADING = 4;
/** How many of the latest marks the chart's text alternative tells of. */
const MARKS_READ_OUT = 5;
const PERCENT = {
  format: (value: number) => `${Number(value.toFixed(1))}%`,
  max: 100,
  leastSpan: 8,
};

/** The outcomes in the legend: the leaders, and the one in the ticket if it is not among them. */
function useShownOutcomes(market: MarketView, chosenId: string): OutcomeView[] {
  const ordered = useSteadyOrder(market.outcomes);
  if (ordered.length === 2) return listedOutcomes(market);
  const leaders = byProbability(ordered).slice(0, LEADING);
  return [
    ...ordered.filter((outcome) => leaders.includes(outcome)),
    ...ordered.filter((outcome) => outcome.id === chosenId && !leaders.includes(outcome)),
  ];
}

interface ChipProps {
  name: string;
  /** Of its line, if it has one. */
  color: string | undefined;
  price: string;
  startPrice: string | undefined;
}

function Chip({ name, color, price, startPrice }: ChipProps): ReactNode {
  return (
    <Box as="li" minW="0" px="3" py="2" borderRadius="control" bg="bg.subtle">
      <Flex align="center" gap="1.5" textStyle="label">
        {color && <Box boxSize="2" flexShrink="0" borderRadius="full" bg={color} />}
        <Span truncate title={name} textStyle="proportional">
          {name}
        </Span>
      </Flex>
      <Flex align="baseline" gap="2">
        <Span textStyle="xl" fontWeight="semibold">
          {formatCents(price)}
        </Span>
        {startPrice && (
          <Change
            textStyle="xs"
            unit="cents"
            value={fromDecimal(price) - fromDecimal(startPrice)}
          />
        )}
      </Flex>
    </Box>
  );
}

export function PriceChart({
  market,
  chosenId,
}: {
  market: MarketView;
  chosenId: string;
}): ReactNode {
  const isTrading = market.status === 'active';
  const [range, setRange] = useState<ChartRange>(isTrading ? '1D' : 'ALL');
  const [pointedTime, setPointedTime] = useState<number | null>(null);
  const history = useData(priceHistoryQuery, { marketId: market.id, range });
  const fills = useData(marketFillsQuery, { marketId: market.id }).data;
  const now = useNow();
  const shown = useShownOutcomes(market, chosenId);
  // No is the mirror of Yes, so one line tells all.
  const drawn = isYesNo(market) ? shown.slice(0, 1) : shown;
  const drawnIds = drawn.map(({ id }) => id).join(' ');

  const points = useMemo(
    () => history.data?.map(({ time, prices }) => ({ time: Date.parse(time), prices })) ?? [],
    [history.data],
  );
  const picture = useMemo((): (Omit<Picture, 'marks'> & { marks: ChartMark[] }) | undefined => {
    const [first, last] = [points[0], points.at(-1)];
    if (!first || !last) return undefined;
    const lines = drawnIds.split(' ').map((id, index) => ({
      id,
      color: `chart.${index + 1}`,
      // An outcome that was added later has no price before then.
      steps: points.flatMap(({ time, prices }) =>
        prices[id] ? { time, value: 100 * Number(prices[id]) } : [],
      ),
    }));
    const all = marksOf(market, fills ?? [], new Map(lines.map(({ id, steps }) => [id, steps])));
    const to = Math.max(last.time, now, all.at(-1)?.time ?? 0);
    const from = Math.max(first.time, to - RANGE_MS[range]);
    return { lines, marks: all.filter(({ time }) => time >= from), from, to, scale: PERCENT };
  }, [points, drawnIds, market, fills, now, range]);
  const marks = picture?.marks ?? [];

  const start = history.isPlaceholderData ? undefined : picture && inForceAt(points, picture.from);
  const pointed = pointedTime === null ? undefined : inForceAt(points, pointedTime);
  const priceOf = ({ id, probability }: OutcomeView): string => pointed?.prices[id] ?? probability;
  const nameOf = (outcome: OutcomeView): string =>
    outcomeLabel(outcome, 'yes', market.outcomes.length);
  const moves = drawn.map((outcome) => {
    const from = start?.prices[outcome.id];
    const to = formatTickCents(outcome.probability);
    return `${nameOf(outcome)} ${from ? `went from ${formatTickCents(from)} to` : 'is at'} ${to}.`;
  });
  const events = marks
    .slice(-MARKS_READ_OUT)
    .map(({ time, text }) => `${formatDateTime(time)}: ${text}.`);
  const [leader] = isYesNo(market) ? drawn : byProbability(drawn);

  return (
    <Panel as="section" aria-label="Prices">
      <Grid
        gridTemplateAreas={{
          base: '"chance" "chips" "chart" "range"',
          lg: '"chance range" "chips chips" "chart chart"',
        }}
        gridTemplateColumns={{ base: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) auto' }}
        gap="3"
      >
        <Box gridArea="chance">
          {leader && (
            <Flex align="baseline" gap="2">
              <Span textStyle="3xl" fontWeight="bold">
                {formatPercent(priceOf(leader))}
              </Span>
              <Span truncate fontWeight="medium" textStyle="proportional">
                {isYesNo(market) ? 'chance' : nameOf(leader)}
                {!isTrading && ' at the close'}
              </Span>
            </Flex>
          )}
          <ChartCaption range={range} marks={marks} pointedTime={pointedTime} />
        </Box>
        <Grid
          as="ul"
          gridArea="chips"
          gridTemplateColumns="repeat(auto-fit, minmax(7.5rem, 1fr))"
          gap="2"
        >
          {shown.map((outcome, index) => (
            <Chip
              key={outcome.id}
              name={nameOf(outcome)}
              color={picture?.lines[index]?.color}
              price={priceOf(outcome)}
              startPrice={start?.prices[outcome.id]}
            />
          ))}
        </Grid>
        <Chart
          gridArea="chart"
          h={{ base: '52', md: '64' }}
          picture={picture}
          query={history}
          description={`Price chart. ${RANGE_NAMES[range]}: ${[...moves, ...events].join(' ')}`}
          onPoint={setPointedTime}
        />
        <RangePicker gridArea="range" alignSelf="start" value={range} onChange={setRange} />
      </Grid>
    </Panel>
  );
}
