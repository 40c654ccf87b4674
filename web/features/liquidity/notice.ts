import { useSite } from '../../data/queries/site.ts';
import { plural } from '../../ui/text/plural.ts';

const UNITS = [
  [86_400, 'day'],
  [3_600, 'hour'],
  [60, 'minute'],
] as const;

/** When liquidity leaves once it is asked for, to end a sentence. */
export function useLeavingTime(): string {
  const seconds = useSite().data?.liquidityNoticeSeconds;
  if (seconds === undefined) return 'after a public notice';
  if (seconds === 0) return 'at once';
  const [length, unit] = UNITS.find(([each]) => seconds % each === 0) ?? [1, 'second'];
  return `after a public notice of ${plural(seconds / length, unit)}, or when trading ends`;
}
