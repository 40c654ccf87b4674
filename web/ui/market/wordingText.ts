import { findCategory } from '#shared/markets/categories';
import type { ChangedField } from '#shared/markets/changes';
import { formatDateTime } from '../text/format.ts';

/** A value of one of a market's fields, as a reader is shown it. */
export function wordingText(field: ChangedField, value: string): string {
  if (field === 'endDate') return formatDateTime(value);
  if (field === 'category') return findCategory(value)?.name ?? value;
  return value || '(empty)';
}
