import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { lastBackupTime } from '../platform/db/last-backup.ts';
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

  expect(await lastBackupTime(hunch.deps.db)).toBeInstanceOf(Date);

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
