import { serverNow } from '#shared/client/server-clock';
import type { StatementRange } from '../../data/queries/statement.ts';

/** As date inputs hold them. An empty one leaves that end open. */
export interface Days {
  from: string;
  to: string;
}

export const PERIODS = ['All time', 'This year', 'Last year', 'Custom'] as const;
export type Period = (typeof PERIODS)[number];

export function daysOf(period: Exclude<Period, 'Custom'>): Days {
  if (period === 'All time') return { from: '', to: '' };
  const year = new Date(serverNow()).getFullYear() - (period === 'Last year' ? 1 : 0);
  return { from: `${year}-01-01`, to: `${year}-12-31` };
}

export function problemsOf({ from, to }: Days): Partial<Days> {
  const misread = (day: string): boolean => day !== '' && !/^[12]\d{3}-/.test(day);
  if (misread(from)) return { from: 'Check the year.' };
  if (misread(to)) return { to: 'Check the year.' };
  return from && to && to < from ? { to: 'Must not be before From.' } : {};
}

/** With no zone in the text, `Date` reads it in the trader's own. */
function midnight(day: string, daysOn: number): string {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysOn);
  return time.toISOString();
}

export function rangeOf({ from, to }: Days): StatementRange {
  return { from: from ? midnight(from, 0) : undefined, to: to ? midnight(to, 1) : undefined };
}

export function fileNameOf({ from, to }: Days): string {
  return `hunch-statement${from && `-from-${from}`}${to && `-to-${to}`}.csv`;
}
