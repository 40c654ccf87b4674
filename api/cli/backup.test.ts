import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { backupTime } from '../platform/db/backup-marks.ts';
import { signIn } from '../testing/backups.ts';
import { ownHunch, usd } from '../testing/hunch.ts';
import { buildServer, runHunch } from '../testing/process.ts';
import { scratchDatabase, scratchFolder } from '../testing/scratch.ts';

beforeAll(buildServer);

test('backup beside a running server, then restore and audit elsewhere', async () => {
  const hunch = await ownHunch();
  await hunch.signUp({ cash: usd(25) });
  const { mongoUri, dataDir } = hunch.deps.settings;
  const running = {
    MONGODB_URI: mongoUri!,
    HUNCH_DATA_DIR: dataDir,
    SOLANA_RPC_URL: `${hunch.url}/api/solana/rpc`,
  };
  const file = join(await scratchFolder(), 'nightly backup');
  expect(await runHunch(['backup', file], running)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Wrote .*nightly backup: \d+ rows.*\n.*practice chain/),
  });

  expect(await backupTime(hunch.deps.db, 'last_backup')).toBeGreaterThan(0);

  const fresh = {
    MONGODB_URI: (await scratchDatabase()).uri,
    HUNCH_DATA_DIR: await scratchFolder(),
  };
  expect(await runHunch(['restore', file], fresh)).toMatchObject({ code: 0, stderr: '' });
  expect(await runHunch(['audit'], fresh)).toMatchObject({ code: 0 });
  expect(await runHunch(['restore', file], fresh)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^The database .* is not empty.*\n$/),
  });
});

test('a server keeps a continuous backup up to its stop, which is restored by its folder', async () => {
  const folder = await scratchFolder();
  const hunch = await ownHunch({ env: { HUNCH_BACKUP_DIR: folder } });
  const operator = await hunch.operator();
  await expect
    .poll(() => operator.call('GET /api/operator/backup'), { timeout: 30_000 })
    .toMatchObject({ state: 'current' });
  const ann = await hunch.signUp({ cash: usd(25) });
  await hunch.stop();

  const fresh = {
    MONGODB_URI: (await scratchDatabase()).uri,
    HUNCH_DATA_DIR: await scratchFolder(),
  };
  expect(await runHunch(['restore', folder, '2099-01-05 17:00'], fresh)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is not a time with its zone'),
  });
  expect(await runHunch(['restore', folder, '2099-01-05 17:00Z'], fresh)).toMatchObject({
    code: 0,
  });
  expect(await (await signIn(await ownHunch({ env: fresh }), ann)).cash()).toBe(usd(25));
});
