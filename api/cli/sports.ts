import { requireRightClock } from '../features/controls/index.ts';
import type { Deps } from '../features/deps.ts';
import * as feeds from '../features/feeds/index.ts';
import { StartupError } from '../platform/startup-error.ts';
import { openDeps } from '../services.ts';
import { withExistingHunch } from './attach.ts';
import { readInputFile } from './input-file.ts';
import type { Invocation } from './invocation.ts';
import { count, report } from './output.ts';

const MAX_BYTES = feeds.MAX_SOURCE_MB * 2 ** 20;
const PROGRESS_EVERY = 1_000;

async function read(file: string): Promise<feeds.Reading> {
  const bytes = await readInputFile(file, MAX_BYTES);
  try {
    if (bytes.length <= MAX_BYTES) return feeds.readGamesFile(bytes);
    throw new feeds.UnreadableError(`It is larger than ${feeds.MAX_SOURCE_MB} MB.`);
  } catch (error) {
    if (!(error instanceof feeds.UnreadableError)) throw error;
    throw new StartupError(`Nothing was imported from ${file}. ${error.message}`);
  }
}

async function store(deps: Deps, { reports, problems }: feeds.Reading): Promise<string[]> {
  const provenance = { source: 'file', reportedAt: deps.now() } as const;
  const tally = await feeds.recordGames(deps, reports, provenance, (done, total) => {
    if (done % PROGRESS_EVERY === 0 || done === total) report(`Stored ${done} of ${total}`);
  });
  const opened = await feeds.openDueGames(deps);
  const waiting = await feeds.games.model(deps.db).countDocuments(feeds.dueToOpen(deps));

  const { added, updated, unchanged } = tally;
  const total = count(added + updated + unchanged, 'game');
  return [
    `Imported ${total}: ${added} new, ${updated} updated, ${unchanged} unchanged.`,
    `Opened ${count(opened, 'market')}. A game opens once it has a line and is within seven days.`,
    ...(waiting > 0
      ? [`The house is empty or capped, so ${count(waiting, 'game')} must wait.`]
      : []),
    ...[...problems, ...tally.problems].map((problem) => `Left out: ${problem}`),
  ];
}

export async function importGames(invocation: Invocation, file: string): Promise<void> {
  const reading = await read(file);
  report(`Read ${count(reading.reports.length, 'game')} from ${file}`);
  const summary = await withExistingHunch(invocation, async (_db, settings) => {
    const { deps, close } = await openDeps(settings);
    return requireRightClock(deps)
      .then(() => store(deps, reading))
      .finally(close);
  });
  console.log(summary.join('\n'));
}
