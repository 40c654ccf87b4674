import { expect, test } from 'vitest';
import { formatTimeAgo } from '../../ui/text/format.ts';
import { formatAge } from './show.ts';

test.each([-5, 0, 59, 60, 3_599, 3_600, 86_399, 86_400, 29 * 86_400])(
  'a saved screen words an age of %i s as the app does',
  (seconds) => {
    expect(formatAge(seconds * 1000)).toBe(formatTimeAgo(0, seconds * 1000));
  },
);
