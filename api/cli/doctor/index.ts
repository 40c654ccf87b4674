// Looks at everything that Hunch depends on. It starts nothing, and writes nothing anywhere.
import type { Settings } from '../../platform/config/settings.ts';
import { announcedServer, needsFolderAlone, settingsThrough } from '../data-folder.ts';
import type { Invocation } from '../invocation.ts';
import { examineChain } from './chain.ts';
import { examineDatabase } from './database.ts';
import { examine, type Finding } from './findings.ts';
import { checkFeed, checkMail, checkPrices, checkPublicUrl } from './services.ts';

const SERVER_TIMEOUT_MS = 5_000;

/** An embedded database and chain can be reached only through the Hunch that runs them. */
async function throughServer(settings: Settings): Promise<Settings> {
  if (!needsFolderAlone(settings)) return settings;
  const server = await announcedServer(settings.dataDir).catch(() => undefined);
  const signal = AbortSignal.timeout(SERVER_TIMEOUT_MS);
  const answer = server && (await fetch(`${server.url}/api/health`, { signal }).catch(() => null));
  return server && answer ? settingsThrough(server.url, settings) : settings;
}

export async function diagnose(settings: Settings, signal: AbortSignal): Promise<Finding[]> {
  const others = Promise.all([
    examine('Mail', () => checkMail(settings), 'Check HUNCH_SMTP_URL.'),
    examine(
      'Scores feed',
      () => checkFeed(settings, signal),
      'Check HUNCH_SPORTS_FEED_URL, or set it to off.',
    ),
    examine(
      'Price sources',
      () => checkPrices(settings, signal),
      'Check HUNCH_COINBASE_URL and HUNCH_KRAKEN_URL.',
    ),
    examine('Public URL', () => checkPublicUrl(settings)),
  ]);
  const reachable = await throughServer(settings);
  const database = await examineDatabase(reachable);
  const chain = await examineChain(reachable, database, signal);
  return [...database.findings, ...chain, ...(await others)];
}

function summaryOf(findings: Finding[]): string {
  const count = (wanted: Finding['verdict']): number =>
    findings.filter(({ verdict }) => verdict === wanted).length;
  return `Passed: ${count('ok')}. Failed: ${count('FAIL')}. Warnings: ${count('warn')}. Skipped: ${count('skip')}.`;
}

export async function doctor({ settings, signal }: Invocation): Promise<void> {
  const findings = await diagnose(settings, signal);
  signal.throwIfAborted();
  for (const { verdict, subject, text } of findings) {
    console.log(`${verdict.padEnd(6)}${subject.padEnd(15)}${text}`);
  }
  console.log(`\n${summaryOf(findings)}`);
  if (findings.some(({ verdict }) => verdict === 'FAIL')) process.exitCode = 1;
}
