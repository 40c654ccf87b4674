import { groupBy } from '#shared/group-by';
import { isYesNo, outcomeLabel } from '#shared/markets/outcomes';
import { averagePrice, fromDecimal, sum } from '#shared/money';
import type { FillView, MarketView } from '#shared/views';
import type { Mark } from '../../ui/chart/picture.ts';
import { inForceAt, type Step } from '../../ui/chart/steps.ts';
import { formatShares, formatTickCents } from '../../ui/text/format.ts';

export interface ChartMark extends Mark {
  text: string;
}

/** The chart's lines, by the ids of their outcomes. */
type Lines = Map<string, Step[]>;

function tradeMark(market: MarketView, fills: FillView[], lines: Lines): ChartMark[] {
  const [fill] = fills;
  const outcome = market.outcomes.find(({ id }) => id === fill?.outcomeId);
  if (!fill || !outcome) return [];
  const total = (field: 'shares' | 'amount'): bigint =>
    sum(fills.map((each) => fromDecimal(each[field])));
  const price = formatTickCents(averagePrice(total('amount'), total('shares')));
  const name = outcomeLabel(outcome, fill.position, market.outcomes.length);
  const verb = fill.side === 'buy' ? 'bought' : 'sold';
  const time = Date.parse(fill.createdAt);
  const steps = isYesNo(market) ? [...lines.values()][0] : lines.get(outcome.id);
  return [
    {
      kind: fill.side,
      time,
      value: inForceAt(steps ?? [], time)?.value,
      text: `You ${verb} ${formatShares(total('shares'))} ${name} at ${price}`,
    },
  ];
}

/** A trader's own trades and the market's clarifications, oldest first. */
export function marksOf(market: MarketView, fills: FillView[], lines: Lines): ChartMark[] {
  const trades = groupBy(fills, ({ createdAt, side, outcomeId, position }) =>
    [createdAt, side, outcomeId, position].join(),
  );
  return [
    ...[...trades.values()].flatMap((each) => tradeMark(market, each, lines)),
    ...market.clarifications.map(({ text, createdAt }): ChartMark => ({
      kind: 'note',
      time: Date.parse(createdAt),
      text: `Clarified: ${text}`,
    })),
  ].sort((a, b) => a.time - b.time);
}
