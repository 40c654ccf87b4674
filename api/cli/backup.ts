import { checkBackup } from '../backup/check.ts';
import { restoreBackup } from '../backup/restore.ts';
import { takeBackup, type Copied } from '../backup/take.ts';
import { Teardown } from '../platform/async/teardown.ts';
import { openDatabase } from '../platform/db/database.ts';
import { noteBackup } from '../platform/db/backup-marks.ts';
import { messageOf, StartupError } from '../platform/startup-error.ts';
import { instant } from '../shared/endpoints/fields.ts';
import type { Time } from '../shared/time.ts';
import { withStoredData } from './attach.ts';
import * as folder from './data-folder.ts';
import type { Invocation } from './invocation.ts';
import { count, report } from './output.ts';

function describe({ header, rows }: Copied): string {
  const { takenAt, ledgerHead } = header;
  return `${count(rows, 'row')}, as of ${takenAt.toISOString()} and batch ${ledgerHead.seq}`;
}

export async function backup(invocation: Invocation, file: string): Promise<void> {
  // It migrates nothing, so a backup taken before an upgrade is a way back from it.
  const copied = await withStoredData(invocation, async (db, settings) => {
    const taken = await takeBackup(db, settings, file, invocation.signal);
    // A database user that may only read can take a backup all the same.
    await noteBackup(db, 'last_backup', taken.header.takenAt.getTime()).catch((error: unknown) =>
      report(`The console will not show this backup: ${messageOf(error)}`),
    );
    return taken;
  });
  console.log(`Wrote ${file}: ${describe(copied)}.`);
  console.log(
    copied.withPracticeChain
      ? 'It holds the practice chain too, but no settings, sessions or API keys.'
      : "It holds neither the treasury's key nor the settings: keep those apart. Sessions and API keys are left out.",
  );
}

/** A time with no zone could be hours from the one that was meant. */
function readTime(typed: string): Time {
  const time = instant.safeParse(
    typed
      .trim()
      .toUpperCase()
      .replace(' ', 'T')
      .replace(/(T\d\d:\d\d)(?=[Z+-])/, '$1:00'),
  ).data;
  if (time) return time.getTime();
  throw new StartupError(`"${typed}" is not a time with its zone, such as 2027-01-05T17:00:00Z.`);
}

export async function restore(
  { settings, signal }: Invocation,
  path: string,
  time?: string,
): Promise<void> {
  const until = time === undefined ? undefined : readTime(time);
  const checked = await checkBackup(path, settings, { signal, until });
  const { dataDir } = settings;
  const teardown = new Teardown();
  let formerOperators: string[];
  try {
    if (folder.needsFolderAlone(settings) && !(await folder.takeFolder(dataDir, teardown))) {
      throw new StartupError(`Another Hunch is using ${dataDir}. Stop it before you restore.`);
    }
    const { db, close } = await openDatabase(
      await folder.startDatabase(settings, signal, teardown),
    );
    teardown.add(close);
    const chainFolder = folder.hasEmbeddedChain(settings) ? dataDir : undefined;
    ({ formerOperators } = await restoreBackup(db, checked, { chainFolder, signal }));
  } finally {
    await teardown.run();
  }
  console.log(`Restored ${describe(checked)}.`);
  console.log(
    `Stop any other Hunch that has the key of ${checked.header.depositAddress}, then start this one. It catches up with the chain before it pays, cancels open orders and stops, and tells every trader.`,
  );
  console.log(
    `Markets stay paused until an operator has reviewed them in the console. Nobody is an operator now (in the copy: ${formerOperators.join(', ') || 'none'}). Appoint those who still should be with: hunch operator add EMAIL`,
  );
}
