// @ts-check
// Usage: node scripts/build.js [tools] [browser] [webkit] [server] [app] [client].
// By default, the last three.
import { prepareApp, prepareClient, prepareServer, prepareTools } from './lib/checkout.js';
import { prepareBrowser } from './lib/chromium.js';
import { fail } from './lib/run.js';
import { prepareWebKit } from './lib/webkit.js';

const PARTS = new Map([
  ['tools', prepareTools],
  ['browser', prepareBrowser],
  ['webkit', prepareWebKit],
  ['server', prepareServer],
  ['app', prepareApp],
  ['client', prepareClient],
]);

const names = process.argv.slice(2);
for (const name of names.length > 0 ? names : ['server', 'app', 'client']) {
  const prepare =
    PARTS.get(name) ?? fail(`Cannot build "${name}": choose from ${[...PARTS.keys()].join(', ')}.`);
  await prepare();
}
