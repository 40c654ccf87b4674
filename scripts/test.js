// @ts-check
import { prepareTools } from './lib/checkout.js';
import { ensureChromium } from './lib/chromium.js';
import { runTool } from './lib/run.js';

await prepareTools();
const env = { NODE_ENV: 'test', HUNCH_CHROMIUM: await ensureChromium() };
const args = ['run', ...process.argv.slice(2)];
process.exitCode = (await runTool('vitest/vitest.mjs', args, { env, ownsStdout: true })) ? 0 : 1;
