import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { buildServer, runHunch, serveHunch } from '../testing/process.ts';
import { scratchDatabase, scratchFolder } from '../testing/scratch.ts';
import { sheetOf } from '../testing/sheets.ts';
import { Trader, usd } from '../testing/trader.ts';

beforeAll(buildServer);

test.skipIf(process.platform === 'win32')(
  'markets import previews, refuses and opens beside a running server',
  { timeout: 180_000 },
  async () => {
    const env = {
      HUNCH_DATA_DIR: await scratchFolder(),
      MONGODB_URI: (await scratchDatabase()).uri,
    };
    const creator = await Trader.signUp(await serveHunch(env), { cash: usd(200) });
    const file = join(await scratchFolder(), 'markets.csv');
    await writeFile(file, sheetOf([{ odds: '40%' }, { end_date: '1/2/2040' }]));
    const run = (...options: string[]) =>
      runHunch(['markets', 'import', file, '--as', creator.user.email, ...options], env);

    const [doubtful, dry] = await Promise.all([
      run(),
      run('--dry-run', '--date-order=day-first', '--time-zone', 'europe/berlin'),
    ]);
    expect(doubtful).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Row 3: end_date is "1/2/2040".'),
    });
    expect(dry.stdout).toContain(
      'Row 2: Question 0? ($100.00)\n  Economics, ends 2040-01-31 16:00 UTC\n  Yes 40%, No 60%\n',
    );
    expect(dry.stdout).toContain('Would open 2 markets for $200.00.');
    expect(await creator.cash()).toBe(usd(200));

    const twice = await Promise.all([1, 2].map(() => run('--date-order', 'day-first')));
    expect(twice.map(({ stdout }) => stdout).sort()).toEqual([
      'Opened 0 markets for $0.00.\nSkipped 2 markets that an earlier import opened.\n',
      'Opened 2 markets for $200.00.\n',
    ]);
    expect(await creator.call('GET /api/markets')).toHaveLength(2);
  },
);
