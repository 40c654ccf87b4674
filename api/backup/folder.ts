// A continuous backup's folder holds generations. Each is a folder with one whole copy and the
// changes that follow it, a file for each few seconds. A file's name says where it ends.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Time } from '../shared/time.ts';
import type { Header } from './file.ts';
import type { Position } from './take.ts';

const COPY_NAME = /^(\d{20})-(\d+)-(\d+)-(\d+)\.hunch$/;
const GENERATION_NAME = /^\d{8}T\d{9}Z-(\w+-\d+)$/;

export interface Copy extends Position {
  file: string;
  takenAt: Time;
  /** The last batch of the ledger. */
  seq: number;
}

export interface Generation {
  folder: string;
  /** The database and format that it is of. A restored database is another. */
  source: string;
}

export function copyName(copied: Position & { header: Header }): string {
  const { clusterTime, journalBytes, header } = copied;
  const end = String(clusterTime).padStart(20, '0');
  return `${end}-${header.takenAt.getTime()}-${header.ledgerHead.seq}-${journalBytes}.hunch`;
}

export function generationName(takenAt: Date, source: string): string {
  return `${takenAt.toISOString().replace(/[-:.]/g, '')}-${source}`;
}

/** Oldest first, which is the whole copy. */
export async function copiesIn(folder: string): Promise<Copy[]> {
  return (await readdir(folder)).sort().flatMap((name) => {
    const [, end, takenAt, seq, journalBytes] = COPY_NAME.exec(name) ?? [];
    if (end === undefined) return [];
    return {
      file: join(folder, name),
      clusterTime: BigInt(end),
      takenAt: Number(takenAt),
      seq: Number(seq),
      journalBytes: Number(journalBytes),
    };
  });
}

/** Oldest first. */
export async function generationsIn(root: string): Promise<Generation[]> {
  return (await readdir(root)).sort().flatMap((name) => {
    const source = GENERATION_NAME.exec(name)?.[1];
    return source === undefined ? [] : { folder: join(root, name), source };
  });
}
