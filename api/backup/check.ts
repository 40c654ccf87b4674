// Reads a backup to its end, so that a bad one is refused before anything is written.
import { stat } from 'node:fs/promises';
import { FORMAT_VERSION } from '../migrations/index.ts';
import type { Settings } from '../platform/config/settings.ts';
import { messageOf, StartupError } from '../platform/startup-error.ts';
import { toIso, type Time } from '../shared/time.ts';
import type { Header, MomentPart } from './file.ts';
import { copiesIn, generationsIn, type Copy } from './folder.ts';
import { readBackupFile } from './read-file.ts';
import type { Copied } from './take.ts';

export interface CheckedBackup extends Copied {
  /** A whole copy, and then any changes to it. */
  files: string[];
}

interface CheckedFile extends Copied {
  header: Header & Partial<MomentPart>;
}

function requireUsable(file: string, header: Header, { cluster }: Settings): void {
  if (header.formatVersion > FORMAT_VERSION) {
    throw new StartupError(
      `${file} has format version ${header.formatVersion}, and this Hunch reads only up to ${FORMAT_VERSION}. Upgrade Hunch.`,
    );
  }
  if (header.cluster !== cluster) {
    throw new StartupError(
      `${file} is a backup from ${header.cluster}, but SOLANA_CLUSTER is ${cluster}.`,
    );
  }
}

async function checkFile(
  file: string,
  settings: Settings,
  signal?: AbortSignal,
): Promise<CheckedFile> {
  let header: CheckedFile['header'] | undefined;
  const found = { rows: 0, withPracticeChain: false };
  for await (const { kind, value } of readBackupFile(file)) {
    signal?.throwIfAborted();
    if (kind === 'header' || kind === 'moment') requireUsable(file, (header = value), settings);
    if (kind === 'file') found.withPracticeChain = true;
    if (kind === 'row') found.rows += 1;
  }
  if (!header) throw new StartupError(`${file} is damaged: it has no header.`);
  return { ...found, header };
}

async function checkFiles(
  [whole = '', ...changes]: string[],
  settings: Settings,
  signal?: AbortSignal,
): Promise<CheckedBackup> {
  const checked = await checkFile(whole, settings, signal);
  if (checked.header.since !== undefined) {
    throw new StartupError(
      `${whole} holds only changes. Name the folder of the continuous backup, with its whole copy.`,
    );
  }
  for (const file of changes) {
    try {
      const { header, rows } = await checkFile(file, settings, signal);
      if (BigInt(header.since ?? -1) > BigInt(checked.header.upTo ?? -1) || !header.since) {
        throw new StartupError(`The changes before ${file} are missing.`);
      }
      Object.assign(checked, { header, rows: checked.rows + rows });
    } catch (error) {
      if (!(error instanceof StartupError)) throw error;
      // Going back to that moment loses what came after, which is the host's to decide.
      const reached = checked.header.takenAt.toISOString();
      throw new StartupError(
        `${messageOf(error)} To restore all before it, add the time ${reached}.`,
      );
    }
  }
  return { ...checked, files: [whole, ...changes] };
}

/** Of the generation that reaches furthest. `folder` may also be one generation's own. */
async function copiesUntil(folder: string, until: Time): Promise<Copy[]> {
  const generations = await generationsIn(folder);
  const candidates = [];
  for (const each of generations.length > 0 ? generations : [{ folder, source: '' }]) {
    const all = await copiesIn(each.folder);
    const copies = all.slice(0, all.findLastIndex(({ takenAt }) => takenAt <= until) + 1);
    const end = copies.at(-1);
    if (end) candidates.push({ ...each, copies, end });
  }
  const [latest, ...others] = candidates.sort((a, b) => b.end.takenAt - a.end.takenAt);
  if (!latest) {
    const when = until === Infinity ? '' : ` from before ${toIso(until)}`;
    throw new StartupError(`${folder} holds no continuous backup${when}.`);
  }
  // Such as when a server came up empty after its disk was lost, and backed that up.
  const longer = others.find(
    ({ source, end }) => source !== latest.source && end.ledgerHead.seq > latest.end.ledgerHead.seq,
  );
  if (longer) {
    throw new StartupError(
      `${folder} holds copies of two databases: ${latest.folder} is newer, but ${longer.folder} has a longer ledger. Name the one to restore.`,
    );
  }
  return latest.copies;
}

/** `path` is one file, or the folder of a continuous backup, which `until` can cut short. */
export async function checkBackup(
  path: string,
  settings: Settings,
  { signal, until = Infinity }: { signal?: AbortSignal; until?: Time } = {},
): Promise<CheckedBackup> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) {
    if (until === Infinity) return checkFiles([path], settings, signal);
    throw new StartupError(`A time needs the folder of a continuous backup, and ${path} is none.`);
  }
  const files = (await copiesUntil(path, until)).map(({ file }) => file);
  return checkFiles(files, settings, signal);
}
