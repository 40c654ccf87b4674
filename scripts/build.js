// @ts-check
// Usage: node scripts/build.js [tools] [server] [app]. With no word, the server and the app.
import { prepareApp, prepareServer, prepareTools } from './lib/checkout.js';
import { fail } from './lib/run.js';

const PARTS = new Map([
  ['tools', prepareTools],
  ['server', prepareServer],
  ['app', prepareApp],
]);

const names = process.argv.slice(2);
for (const name of names.length > 0 ? names : ['server', 'app']) {
  const prepare = PARTS.get(name) ?? fail(`Cannot build "${name}": choose tools, server or app.`);
  await prepare();
}
