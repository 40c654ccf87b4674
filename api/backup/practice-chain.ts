// The practice chain lies in the data folder and the books mean nothing without it, so a backup
// carries it. Its keys guard only practice money.
import { createReadStream, existsSync, statSync } from 'node:fs';
import { appendFile, mkdir, open, rename, rm, truncate } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { Settings } from '../platform/config/settings.ts';
import { StartupError } from '../platform/startup-error.ts';
import { readIfPresent, readNote } from '../platform/system/files.ts';
import { syncFolder } from '../solana/localnet/durable-file.ts';
import { CHUNK_BYTES, PRACTICE_FILES, type Header, type Part, type PracticeFile } from './file.ts';

const JOURNAL: PracticeFile = 'localnet/transactions.jsonl';
const GENESIS: PracticeFile = 'localnet/genesis.json';
const TREASURY: PracticeFile = 'treasury.json';

export async function genesisHashIn(dataDir: string): Promise<string | undefined> {
  return (await readNote(join(dataDir, GENESIS), z.object({ hash: z.string() })))?.hash;
}

/** The journal only grows, so its size names a moment of the chain. */
export function journalSize(dataDir: string): number {
  return statSync(join(dataDir, JOURNAL), { throwIfNoEntry: false })?.size ?? 0;
}

/** Of the journal, only the bytes between the two sizes. */
export async function* practiceChainParts(
  { dataDir, treasuryKeyFile }: Settings,
  journalFrom: number,
  journalTo: number,
): AsyncGenerator<Part> {
  for (const name of PRACTICE_FILES) {
    // A key of the host's own may be one that guards real money elsewhere.
    if (name === TREASURY && treasuryKeyFile !== undefined) continue;
    const path = join(dataDir, name);
    const [start, size] = name === JOURNAL ? [journalFrom, journalTo] : [0, Infinity];
    if (size <= start || !existsSync(path)) continue;
    const chunks = createReadStream(path, { start, end: size - 1, highWaterMark: CHUNK_BYTES });
    let offset = start;
    for await (const bytes of chunks as AsyncIterable<Buffer<ArrayBuffer>>) {
      yield { kind: 'file', value: { name, bytes, offset } };
      offset += bytes.length;
    }
  }
}

/** False if the folder has this very chain already, which like a real one is never turned back. */
export async function lacksPracticeChain(dataDir: string, header: Header): Promise<boolean> {
  if (!existsSync(join(dataDir, GENESIS))) return true;
  if ((await genesisHashIn(dataDir)) === header.genesisHash) return false;
  throw new StartupError(
    `${dataDir} holds another practice chain than the backup's. Set HUNCH_DATA_DIR to a new folder.`,
  );
}

export async function unpackPracticeChain(
  dataDir: string,
  parts: AsyncIterable<Part>,
): Promise<void> {
  const drafts = join(dataDir, 'restoring');
  await rm(drafts, { recursive: true, force: true });
  await mkdir(join(drafts, 'localnet'), { recursive: true, mode: 0o700 });
  try {
    for await (const { kind, value } of parts) {
      if (kind !== 'file') continue;
      const draft = join(drafts, value.name);
      if (value.offset !== undefined && existsSync(draft)) await truncate(draft, value.offset);
      await appendFile(draft, value.bytes, { mode: 0o600 });
    }
    const present = await readIfPresent(join(dataDir, TREASURY));
    const unpacked = await readIfPresent(join(drafts, TREASURY));
    if (present !== undefined && unpacked !== undefined && present !== unpacked) {
      throw new StartupError(
        `${dataDir} holds another treasury key than the backup's. Set HUNCH_DATA_DIR to a new folder.`,
      );
    }

    await rm(join(dataDir, 'localnet', 'checkpoint.json'), { force: true });
    for (const name of PRACTICE_FILES.filter((each) => existsSync(join(drafts, each)))) {
      const path = join(dataDir, name);
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      const draft = await open(join(drafts, name), 'r+');
      await draft.sync().finally(() => draft.close());
      await rename(join(drafts, name), path);
      syncFolder(dirname(path));
    }
  } finally {
    await rm(drafts, { recursive: true, force: true });
  }
}
