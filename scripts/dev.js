// @ts-check
// Vite serves the app on PORT, and passes /api and /ws to a server that restarts on each change.
import { prepareTools } from './lib/checkout.js';
import { fail, runTool } from './lib/run.js';

await prepareTools();
const { register } = await import('tsx/esm/api');
register();
const { readSettings } = await import('../api/platform/config/settings.ts');
const { findFreePort, LOOPBACK } = await import('../api/platform/system/ports.ts');
const { messageOf } = await import('../api/platform/startup-error.ts');

const apiPort = await findFreePort();
process.env.HUNCH_DEV_API = `http://${LOOPBACK}:${apiPort}`;

async function serveApp() {
  const { host, port, publicUrl } = readSettings(process.env);
  const { createServer } = await import('vite');
  const vite = await createServer({ clearScreen: false, server: { host, port, strictPort: true } });
  // Vite would exit at once, before the server has stopped.
  process.removeAllListeners('SIGTERM');
  await vite.listen();
  const { local = [], network = [] } = vite.resolvedUrls ?? {};
  return publicUrl ?? local[0] ?? network[0];
}

const url = await serveApp().catch((error) => fail(messageOf(error)));
const env = { HOST: LOOPBACK, PORT: String(apiPort), HUNCH_PUBLIC_URL: url };
const watch = ['watch', '--clear-screen=false', 'api/cli.ts'];
process.exit((await runTool('tsx/dist/cli.mjs', watch, { env, ownsStdout: true })) ? 0 : 1);
