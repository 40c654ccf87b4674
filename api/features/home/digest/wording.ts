// A digest states what happened. It suggests no market and no bet.
import type { DigestFrequency } from '../../../shared/accounts/digest.ts';
import { formatCents, formatSignedCents, formatSignedDollars } from '../../../shared/format.ts';
import { outcomePrice } from '../../../shared/markets/outcomes.ts';
import {
  describeFill,
  describeResult,
  outcomeOf,
  sideLabel,
  sizeOfMove,
} from '../../../shared/markets/recap.ts';
import type { RecapItemView } from '../../../shared/views.ts';
import type { Recap } from '../recap.ts';

function describe(item: RecapItemView): string {
  if (item.kind === 'fill') return describeFill(item);
  if (item.kind === 'result') {
    const profit = item.paid ? ` (${formatSignedDollars(item.paid.profit)} on your shares)` : '';
    return describeResult(item) + profit;
  }
  const { change, gain } = sizeOfMove(item);
  const price = formatCents(outcomePrice(outcomeOf(item), item.position));
  const effect = gain === undefined ? '' : ` (${formatSignedDollars(gain)} on your shares)`;
  return `${sideLabel(item)} moved ${formatSignedCents(change)} to ${price}${effect}`;
}

export const titleOf = (frequency: DigestFrequency): string => `Your ${frequency} digest`;

/** For a push, which shows a line or two: the first item, and how many follow. */
export function summaryOf({ items, omitted }: Recap): string {
  const others = items.length + omitted - 1;
  const first = items.slice(0, 1).map((item) => `${describe(item)}: "${item.market.title}"`);
  return [...first, ...(others > 0 ? [`And ${others} more.`] : [])].join('\n');
}

export function letterOf({ items, omitted }: Recap): string {
  return [
    'This changed in the markets that you hold and watch.',
    ...items.map((item) => `"${item.market.title}"\n${describe(item)}`),
    ...(omitted > 0 ? [`And ${omitted} more.`] : []),
  ].join('\n\n');
}
