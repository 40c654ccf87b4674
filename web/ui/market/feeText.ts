import { feeOn } from '#shared/markets/pricing';
import { fromDecimal, ONE } from '#shared/money';
import { formatDollars } from '../text/format.ts';

/** A fee rate in a trader's terms. The fee is highest at even odds. */
export function describeFeeRate(rate: string): string {
  if (rate === '0') return 'None';
  return `Up to ${formatDollars(feeOn(100n * ONE, ONE / 2n, fromDecimal(rate)))} per 100 shares`;
}
