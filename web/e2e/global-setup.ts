import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { TestProject } from 'vitest/node';
import { ensureChromium } from '../../scripts/lib/chromium.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** The production build of the app, made once for the run. */
    webRoot: string;
    chromiumPath: string;
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  project.provide('chromiumPath', await ensureChromium());
  const webRoot = await mkdtemp(join(tmpdir(), 'hunch-web-'));
  // In a process of its own: Vitest sets NODE_ENV to "test", which gives React's development build.
  await promisify(execFile)(
    process.execPath,
    ['node_modules/vite/bin/vite.js', 'build', '--outDir', webRoot, '--logLevel', 'error'],
    { cwd: project.config.root, env: { ...process.env, NODE_ENV: 'production' } },
  );
  project.provide('webRoot', webRoot);
  return () => rm(webRoot, { recursive: true, force: true });
}
