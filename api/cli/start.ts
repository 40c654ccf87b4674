import { setFlagsFromString } from 'node:v8';
import { setTimeout as sleep } from 'node:timers/promises';
import { Teardown } from '../platform/async/teardown.ts';
import type { Settings } from '../platform/config/settings.ts';
import { codeOf, StartupError } from '../platform/startup-error.ts';
import { tryListening } from '../platform/system/ports.ts';
import * as folder from './data-folder.ts';
import type { Invocation } from './invocation.ts';
import { report } from './output.ts';
import { untilAborted, withGrace } from './stopping.ts';

function explainListening(error: unknown, { host, port }: Settings): never {
  const syscall = error instanceof Error && 'syscall' in error ? error.syscall : undefined;
  if (syscall !== 'listen' && syscall !== 'getaddrinfo') throw error;
  switch (codeOf(error)) {
    case 'EADDRINUSE':
      throw new StartupError(`Port ${port} is already in use. Stop what uses it, or set PORT.`);
    case 'EACCES':
      throw new StartupError(`PORT is ${port}, which this user may not listen on. Choose another.`);
    default:
      throw new StartupError(`HOST is "${host}", but it must be an address of this machine.`);
  }
}

async function claimFolder({ dataDir }: Settings, teardown: Teardown): Promise<void> {
  if (await folder.takeFolder(dataDir, teardown)) return;
  const other = await folder.announcedServer(dataDir);
  const who = other ? `Another Hunch (process ${other.pid}, at ${other.url})` : 'Another Hunch';
  throw new StartupError(`${who} is using ${dataDir}. Stop it, or set HUNCH_DATA_DIR and PORT.`);
}

async function serve(invocation: Invocation, teardown: Teardown): Promise<void> {
  const { settings, signal, prepareApp } = invocation;
  const explain = (error: unknown): never => explainListening(error, settings);
  const alone = folder.needsFolderAlone(settings);
  if (alone) await claimFolder(settings, teardown);
  await tryListening(settings.port, settings.host).catch(explain);
  const webRoot = await prepareApp?.(signal);

  // The server's modules load while the database starts.
  const starting = folder.startDatabase(settings, signal, teardown);
  const loading = import('../server.ts');
  await Promise.allSettled([starting, loading]);
  const [withDatabase, { startHunch }] = await Promise.all([starting, loading]);
  signal.throwIfAborted();

  const hunch = await withGrace(startHunch(withDatabase, { webRoot, report }), signal).catch(
    explain,
  );
  teardown.add(() => withGrace(hunch.stop(), signal));
  if (signal.aborted) return;
  if (alone) await folder.announceServer(settings.dataDir, hunch.url, teardown);

  console.log(`Hunch is running at ${settings.publicUrl ?? hunch.url}`);
  console.log(
    settings.cluster === 'localnet'
      ? 'Practice mode: the chain is local and the money is not real. Ctrl-C stops Hunch.'
      : `On ${settings.cluster}, with the deposit address ${hunch.deps.chain.depositAddress}`,
  );
  if (hunch.metricsUrl) console.log(`Metrics are at ${hunch.metricsUrl}`);
  await untilAborted(signal);
  hunch.drain();
  await sleep(settings.drainSeconds * 1000);
}

export async function start(invocation: Invocation): Promise<void> {
  // On a large machine V8 would let garbage grow to several times the live data before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  // One queue of orders convinces V8 that all requests live long. It then makes them in the old
  // generation, where each keeps 4 kB of garbage alive until a full collection.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const teardown = new Teardown();
  invocation.signal.addEventListener('abort', () => report('Stopping'));
  try {
    await serve(invocation, teardown);
  } catch (error) {
    // Being told to stop in the middle of setting up is no failure.
    if (!invocation.signal.aborted) throw error;
  } finally {
    await teardown.run();
  }
}
