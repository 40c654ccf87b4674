import { MINUTE } from '../time.ts';

export const CHANGED_FIELDS = [
  'title',
  'description',
  'rules',
  'category',
  'endDate',
  'outcomes',
  'images',
  'clarification',
] as const;
export type ChangedField = (typeof CHANGED_FIELDS)[number];

/** Within a sentence, after "the". */
export const FIELD_NAMES: Record<ChangedField, string> = {
  title: 'question',
  description: 'background',
  rules: 'rules',
  category: 'category',
  endDate: 'end date',
  outcomes: 'outcomes',
  images: 'pictures',
  clarification: 'clarification',
};

export const AUTHOR_ROLES = ['creator', 'operator', 'feed'] as const;
export type AuthorRole = (typeof AUTHOR_ROLES)[number];

export const FIRST_VERSION = 1;

/** For so long after a creator's edit, an order has to name the version that it means. */
export const VERSION_REQUIRED_MS = 10 * MINUTE;
