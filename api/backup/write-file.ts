import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import { codeOf, messageOf, StartupError } from '../platform/startup-error.ts';
import { syncFolder } from '../solana/localnet/durable-file.ts';
import { encodeParts, LAYOUT, SIGNATURE, type Part } from './file.ts';
import { readBeginning } from './read-file.ts';

/** A slip of the keyboard must not cost the treasury's key. */
async function requireReplaceable(file: string): Promise<void> {
  const found = await stat(file).catch(() => undefined);
  if (!found) return;
  if (!found.isFile()) throw new StartupError(`${file} is not a file. Name one to write.`);
  if (found.size === 0 || (await readBeginning(file)).startsWith(SIGNATURE)) return;
  throw new StartupError(`${file} exists and is not a backup, so it is not replaced.`);
}

function explain(error: unknown, file: string): unknown {
  if (!(error instanceof Error && 'syscall' in error)) return error;
  const reason =
    codeOf(error) === 'ENOENT' ? `there is no folder ${dirname(file)}` : messageOf(error);
  return new StartupError(`${file} cannot be written: ${reason}.`);
}

/** The file appears whole or not at all, and only its owner can read it. */
export async function writeBackupFile(
  file: string,
  parts: AsyncIterable<Part>,
  signal?: AbortSignal,
): Promise<void> {
  await requireReplaceable(file);
  const draft = `${file}.${randomBytes(4).toString('hex')}.partial`;
  try {
    await writeFile(draft, `${SIGNATURE}${LAYOUT}\n`, { flag: 'wx', mode: 0o600 });
    await pipeline(
      encodeParts(parts),
      // It runs beside trading, so speed counts for more than size.
      createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 1 << 18 }),
      createWriteStream(draft, { flags: 'a', flush: true }),
      { signal },
    );
    await rename(draft, file);
    syncFolder(dirname(file));
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw explain(error, file);
  }
}
