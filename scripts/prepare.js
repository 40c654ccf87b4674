// @ts-check
// npm runs this before it packs Hunch, as it also does to install from a git URL. It runs it too
// for `npm install` and `npx hunch` in a checkout, which builds only what it comes to need.
import { realpathSync } from 'node:fs';
import { ROOT } from './lib/run.js';

const { npm_command: command = '', npm_config_local_prefix: project = ROOT } = process.env;
const isInCheckout = realpathSync(project) === realpathSync(ROOT);

if (!isInCheckout || ['pack', 'publish'].includes(command)) await import('./build.js');
