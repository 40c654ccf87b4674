import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { sizeBudget } from './sizeBudget.ts';

const FILES = {
  'index.html': '<script type="module" src="/main.js"></script>',
  // Random, so that gzip cannot bring it under the budget.
  'large.js': `console.log('${randomBytes(5_000).toString('base64')}');`,
  'node_modules/minisearch/index.js': "console.log('search');",
};

async function buildApp(main: string, steps: string[] = []) {
  const root = await realpath(await mkdtemp(join(tmpdir(), 'hunch-budget-')));
  onTestFinished(() => rm(root, { recursive: true }));
  for (const [name, text] of Object.entries({ ...FILES, 'main.js': main })) {
    await mkdir(dirname(join(root, name)), { recursive: true });
    await writeFile(join(root, name), text);
  }
  const budget = sizeBudget(
    3_000,
    steps.map((name) => join(root, name)),
  );
  return build({ root, configFile: false, logLevel: 'silent', plugins: [budget] });
}

test('a first page over the budget fails the build', async () => {
  await expect(buildApp("import './large.js';")).rejects.toThrow('over the 3.0 kB allowed');
});

test('a step of start-up counts, though it is imported lazily', async () => {
  await expect(buildApp("import('./large.js');", ['large.js'])).rejects.toThrow('over the 3.0 kB');
});

test('search code in the first page fails the build', async () => {
  await expect(buildApp("import 'minisearch';")).rejects.toThrow('loads minisearch');
});

test('what is loaded lazily does not count', async () => {
  const main = "import('./large.js'); import('minisearch');";
  await expect(buildApp(main)).resolves.toHaveProperty('output');
});
