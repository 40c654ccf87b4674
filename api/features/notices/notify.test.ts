import { expect, test } from 'vitest';
import { useHunch } from '../../testing/hunch.ts';
import { notify } from './index.ts';
import { noticeRows } from './models.ts';

const hunch = useHunch();

test('a key makes one notice, and a kind keeps its newest', async () => {
  const notice = { accountId: 'a', kind: 'security', title: 'T', body: 'B', path: '/' } as const;
  await Promise.all([1, 2, 3].map(() => notify(hunch.deps, { ...notice, key: 'one' })));
  const fills = Array.from({ length: 105 }, (_, n) => ({ ...notice, key: `${n}` }));
  await notify(
    hunch.deps,
    fills.map((fill) => ({ ...fill, kind: 'fill' as const })),
  );
  expect(await noticeRows(hunch.deps.db).countDocuments({ accountId: 'a' })).toBe(101);
});
