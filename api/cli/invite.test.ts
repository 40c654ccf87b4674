import { beforeAll, expect, test } from 'vitest';
import { setSignUpMode } from '../features/identity/index.ts';
import { ownHunch, PASSWORD } from '../testing/hunch.ts';
import { buildServer, runHunch } from '../testing/process.ts';

beforeAll(buildServer);

test('the host lets a first operator into an invite-only venue that has none', async () => {
  const hunch = await ownHunch();
  await setSignUpMode(hunch.deps.db, 'invite_only');
  const { mongoUri, dataDir } = hunch.deps.settings;
  const { stdout } = await runHunch(['invite'], {
    MONGODB_URI: mongoUri!,
    HUNCH_DATA_DIR: dataDir,
    SOLANA_RPC_URL: `${hunch.url}/api/solana/rpc`,
  });

  const [invitationCode] = /\w{5}-\w{5}/.exec(stdout)!;
  const form = { email: 'host@example.com', password: PASSWORD, invitationCode };
  expect(await hunch.visitor.call('POST /api/auth/signup', form)).toHaveProperty('id');
});
