#!/usr/bin/env node
// @ts-check
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** @type {(path: string) => URL} */
const inPackage = (path) => new URL(`../${path}`, import.meta.url);

/** An installed package comes built. A checkout installs and builds what it lacks. */
const checkout = existsSync(inPackage('scripts'))
  ? await import('../scripts/lib/checkout.js')
  : undefined;
await checkout?.prepareServer();

process.setSourceMapsEnabled(true);
const { main } = await import(inPackage('dist/server/cli.js').href);
await main(process.argv.slice(2), async (/** @type {AbortSignal} */ signal) => {
  await checkout?.prepareApp(signal);
  return fileURLToPath(inPackage('dist/web'));
});
