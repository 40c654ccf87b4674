import type { MarketRow, Ruling } from '../../exchange/index.ts';
import { formatDollars, formatShares, formatTickCents } from '../../shared/format.ts';
import { averagePrice, ONE, sum } from '../../shared/money.ts';
import { labelOf } from '../markets/index.ts';
import type { NoticeContent } from '../notices/index.ts';
import type { Leg, Run } from './run-rows.ts';

type Words = Pick<NoticeContent, 'title' | 'body'>;

const MAX_LEGS_NAMED = 3;

function sentences(legs: Leg[], word: (leg: Leg) => string): string {
  const unnamed = legs.length - MAX_LEGS_NAMED;
  const named = legs.slice(0, MAX_LEGS_NAMED).map(word);
  return (unnamed > 0 ? [...named, `And ${unnamed} more.`] : named).join(' ');
}

function sharesOf({ shares, claim }: Leg, market: MarketRow): string {
  return `${formatShares(shares)} ${claim ? labelOf(market, claim.outcome, claim.position) : ''}`;
}

export function wordFills(run: Run, market: MarketRow, isComplete: boolean): Words {
  const single = isComplete ? 'Order filled' : 'Order partly filled';
  return {
    title: run.orderId === null ? `${run.lineCount.toLocaleString('en-US')} fills` : single,
    body: sentences(run.legs, (leg) => {
      const price = formatTickCents(averagePrice(leg.amount, leg.shares));
      const verb = leg.type === 'buy' ? 'Bought' : 'Sold';
      return `${verb} ${sharesOf(leg, market)} at ${price} for ${formatDollars(leg.amount)}.`;
    }),
  };
}

export function wordPayout({ legs }: Run, market: MarketRow): Words {
  const total = sum(legs.map(({ amount }) => amount));
  const largestFirst = legs.toSorted((a, b) => Number(b.amount - a.amount));
  return {
    title: total > 0n ? `${formatDollars(total)} paid out` : 'Market resolved',
    body: sentences(largestFirst, (leg) => {
      const paid = leg.amount > 0n ? formatDollars(leg.amount) : 'nothing';
      return leg.claim
        ? `Your ${sharesOf(leg, market)} shares paid ${paid}.`
        : `Your pool returned ${paid}.`;
    }),
  };
}

export function wordResult({ kind, payouts }: Ruling, market: MarketRow): string {
  return kind === 'winner' ? labelOf(market, payouts.indexOf(ONE)) : kind;
}
