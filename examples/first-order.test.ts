import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { useHunch } from '../api/testing/hunch.ts';

const hunch = useHunch();
const hasTools = ['bash', 'curl', 'jq'].every((tool) => !spawnSync(tool, ['--version']).error);

test("the opening of the API's manual leads to a fill", async ({ skip }) => {
  skip(!hasTools, 'bash, curl or jq is not installed');
  const market = await hunch.openMarket();
  const manual = readFileSync(new URL('../docs/api.md', import.meta.url), 'utf8');
  const opening = manual.slice(0, manual.indexOf('## Conventions'));
  const script = [...opening.matchAll(/```sh\n([^]*?)```/g)]
    .map(([, commands = '']) => commands.replace(/^HUNCH=.*\n/m, ''))
    .join('');

  const { stdout } = await promisify(execFile)('bash', ['-euc', script], {
    cwd: hunch.deps.settings.dataDir,
    env: { PATH: process.env.PATH, HUNCH: hunch.url },
  });

  expect(JSON.parse(stdout.trim().split('\n').at(-1)!)).toMatchObject([
    { orderId: 'first', marketId: market.id, amount: '10' },
  ]);
});
