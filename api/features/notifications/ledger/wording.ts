import type { MarketRow } from '../../../exchange/index.ts';
import { formatDollars, formatShares, formatTickCents } from '../../../shared/format.ts';
import { isRefund } from '../../../shared/markets/results.ts';
import type { Position } from '../../../shared/markets/trading.ts';
import { averagePrice, sum, type Micros } from '../../../shared/money.ts';
import type { Leg, NoticeContent, NoticeGroup } from '../tables.ts';

export type LabelOf = (outcome: number, position: Position) => string;
type NoticeText = Pick<NoticeContent, 'title' | 'body'>;

const MAX_LEGS_NAMED = 3;

function sentences(legs: Leg[], word: (leg: Leg) => string): string {
  const unnamed = legs.length - MAX_LEGS_NAMED;
  const named = legs.slice(0, MAX_LEGS_NAMED).map(word);
  return (unnamed > 0 ? [...named, `And ${unnamed} more.`] : named).join(' ');
}

function sharesOf({ shares, claim }: Leg, labelOf: LabelOf): string {
  return `${formatShares(shares)} ${claim ? labelOf(claim.outcome, claim.position) : ''}`;
}

export function describeFills(
  group: NoticeGroup,
  labelOf: LabelOf,
  isComplete: boolean,
): NoticeText {
  const single = isComplete ? 'Order filled' : 'Order partly filled';
  return {
    title: group.orderId === null ? `${group.lineCount.toLocaleString('en-US')} fills` : single,
    body: sentences(group.legs, (leg) => {
      const price = formatTickCents(averagePrice(leg.amount, leg.shares));
      const verb = leg.type === 'buy' ? 'Bought' : 'Sold';
      return `${verb} ${sharesOf(leg, labelOf)} at ${price} for ${formatDollars(leg.amount)}.`;
    }),
  };
}

function describeRefund(total: Micros): NoticeText {
  const rule =
    'A void gives back what you paid in less what you took out, as far as the market has it.';
  return { title: total > 0n ? `${formatDollars(total)} refunded` : 'Market voided', body: rule };
}

export function describePayout(
  { legs }: NoticeGroup,
  labelOf: LabelOf,
  { payouts }: MarketRow,
): NoticeText {
  const total = sum(legs.map(({ amount }) => amount));
  if (isRefund(payouts)) return describeRefund(total);
  const largestFirst = legs.toSorted((a, b) => Number(b.amount - a.amount));
  return {
    title: total > 0n ? `${formatDollars(total)} paid out` : 'Market resolved',
    body: sentences(largestFirst, (leg) => {
      const paid = leg.amount > 0n ? formatDollars(leg.amount) : 'nothing';
      return leg.claim
        ? `Your ${sharesOf(leg, labelOf)} shares paid ${paid}.`
        : `Your pool returned ${paid}.`;
    }),
  };
}

/** For liquidity that has left a market with no result yet. */
export function describeExit({ legs }: NoticeGroup): NoticeText {
  const worth = formatDollars(sum(legs.map(({ amount }) => amount)));
  return {
    title: 'Liquidity withdrawn',
    body: `It was worth ${worth}. Its complete sets are now cash, and any other shares a position.`,
  };
}
