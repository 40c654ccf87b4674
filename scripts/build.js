// @ts-check
// Usage: node scripts/build.js [tools] [browser] [server] [app]. By default, the last two.
import { prepareApp, prepareServer, prepareTools } from './lib/checkout.js';
import { prepareBrowser } from './lib/chromium.js';
import { fail } from './lib/run.js';

const PARTS = new Map([
  ['tools', prepareTools],
  ['browser', prepareBrowser],
  ['server', prepareServer],
  ['app', prepareApp],
]);

const names = process.argv.slice(2);
for (const name of names.length > 0 ? names : ['server', 'app']) {
  const prepare =
    PARTS.get(name) ?? fail(`Cannot build "${name}": choose from ${[...PARTS.keys()].join(', ')}.`);
  await prepare();
}
