import { fromDecimal, type Micros } from '#shared/money';
import type { PositionView } from '#shared/views';

export type SortKey = 'pl' | 'value' | 'amount' | 'market';

export interface Sort {
  key: SortKey;
  direction: 'ascending' | 'descending';
}

export const DEFAULT_SORT: Sort = { key: 'pl', direction: 'descending' };

/** Of a settled position, what it made. Of an active one, what it has made at today's price. */
export function profitOf({ payout, currentValue, amount }: PositionView): Micros {
  return fromDecimal(payout ?? currentValue) - fromDecimal(amount);
}

const ASCENDING: Record<SortKey, (a: PositionView, b: PositionView) => number> = {
  pl: (a, b) => Number(profitOf(a) - profitOf(b)),
  value: (a, b) => Number(fromDecimal(a.currentValue) - fromDecimal(b.currentValue)),
  amount: (a, b) => Number(fromDecimal(a.amount) - fromDecimal(b.amount)),
  market: (a, b) => a.market.title.localeCompare(b.market.title),
};

/** The same key turns the order round; a new one starts descending. */
export function nextSort(sort: Sort, key: SortKey): Sort {
  const turns = sort.key === key && sort.direction === 'descending';
  return { key, direction: turns ? 'ascending' : 'descending' };
}

export function sorted(positions: PositionView[], { key, direction }: Sort): PositionView[] {
  const sign = direction === 'ascending' ? 1 : -1;
  return [...positions].sort((a, b) => sign * ASCENDING[key](a, b));
}
