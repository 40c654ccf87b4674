import { withRetired, type ListedCategory } from '#shared/markets/categories';
import type { ChangedField } from '#shared/markets/changes';
import { formatDateTime } from '../text/format.ts';

/** A value of one of a market's fields, as a reader is shown it. */
export function wordingText(
  field: ChangedField,
  value: string,
  categories: ListedCategory[] = [],
): string {
  if (field === 'endDate') return formatDateTime(value);
  if (field === 'category') {
    return withRetired(categories).find(({ slug }) => slug === value)?.name ?? value;
  }
  return value || '(empty)';
}
