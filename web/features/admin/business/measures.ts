import type { BusinessRange } from '#shared/house';
import type { BusinessFigures } from '#shared/views';
import { formatCount, formatDollars, formatSignedDollars } from '../../../ui/text/format.ts';

export type Measure = Exclude<keyof BusinessFigures, 'pools' | 'credits'>;

export const MEASURES: Record<Measure, { label: string; about: string }> = {
  result: { label: "House's result", about: 'Fees and paid-out pools, less rewards and credits.' },
  traders: { label: 'Traders', about: 'Accounts that traded, each counted once.' },
  volume: { label: 'Volume', about: 'Dollars traded, fees aside.' },
  openInterest: { label: 'Open interest', about: 'Dollars held in markets, pools included.' },
  deposits: { label: 'Deposits', about: "Credited to traders. The house's are left out." },
  withdrawals: { label: 'Withdrawals', about: "Paid to traders. The house's are left out." },
  fees: { label: 'Fees', about: "The house's part of all fees." },
  rewards: { label: 'Rewards', about: 'Paid to makers and for referrals.' },
};
export const MEASURE_NAMES = Object.keys(MEASURES) as Measure[];

export const RANGE_LABELS: Record<BusinessRange, string> = {
  '30d': '30 days',
  '90d': '90 days',
  '12m': '12 months',
};

export function formatMeasure(figures: BusinessFigures, measure: Measure): string {
  if (measure === 'traders') return formatCount(figures.traders);
  return (measure === 'result' ? formatSignedDollars : formatDollars)(figures[measure]);
}

const inUtc = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat('en-US', { timeZone: 'UTC', ...options });
const DAY_NAME = inUtc({ month: 'short', day: 'numeric' });
const MONTH_NAME = inUtc({ month: 'long', year: 'numeric' });

/** `Jan 5` for `2027-01-05`, and `January 2027` for `2027-01`. */
export function formatPeriod(period: string): string {
  return (period.length > 'YYYY-MM'.length ? DAY_NAME : MONTH_NAME).format(new Date(period));
}
