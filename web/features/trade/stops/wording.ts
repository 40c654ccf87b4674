import { useSite } from '../../../data/queries/site.ts';
import { plural } from '../../../ui/text/plural.ts';

/** Ends a clause, as " for 1 minute" does. Empty where the host asks for no wait, or it is not known. */
export function useHoldTime(): string {
  const seconds = useSite().data?.stopHoldSeconds;
  if (!seconds) return '';
  return ` for ${seconds % 60 === 0 ? plural(seconds / 60, 'minute') : plural(seconds, 'second')}`;
}
