import { randomUUID } from 'node:crypto';
import { link, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { codeOf } from '../startup-error.ts';

export async function readIfPresent(file: string): Promise<string | undefined> {
  try {
    return await readFile(file, 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** For notes that Hunch can do without: a damaged one counts as missing. */
export async function readNote<T>(file: string, shape: z.ZodType<T>): Promise<T | undefined> {
  const text = await readIfPresent(file);
  try {
    return text === undefined ? undefined : shape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Writes beside the file first, so that neither a reader nor a crash meets half of it. */
async function publish(file: string, text: string, move: typeof rename): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomUUID()}`;
  try {
    await writeFile(draft, text, { mode: 0o600, flush: true });
    await move(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

export function writeNote(file: string, note: object): Promise<void> {
  return publish(file, `${JSON.stringify(note)}\n`, rename);
}

/** The text of a private file. Of several processes that find it missing, one makes it for all. */
export async function readOrCreate(file: string, make: () => string): Promise<string> {
  const existing = await readIfPresent(file);
  if (existing !== undefined) return existing;
  await publish(file, make(), link).catch((error: unknown) => {
    if (codeOf(error) !== 'EEXIST') throw error;
  });
  return readFile(file, 'utf8');
}
