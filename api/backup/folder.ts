// A continuous backup's folder holds generations. Each is a folder with one whole copy and the
// changes that follow it, a file for each few seconds. A file's name says where it ends.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Head } from '../ledger/index.ts';
import { toIso, type Time } from '../shared/time.ts';
import type { Header } from './file.ts';
import type { Position } from './take.ts';

const COPY_NAME = /^(\d{20})-(\d+)-(\d+)-(\w+)-(\d+)\.hunch$/;
const GENERATION_NAME = /^(\d{8}T\d{9}Z)-(\w+-\d+)$/;
const COMPACT_TIME = /^(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\d)/;

export interface Copy extends Position {
  file: string;
  takenAt: Time;
  ledgerHead: Head;
}

export interface Generation {
  folder: string;
  /** When its whole copy was taken. */
  beganAt: Time;
  /** The database and format that it is of. A restored database is another. */
  source: string;
}

export function copyName(copied: Position & { header: Header }): string {
  const { clusterTime, journalBytes, header } = copied;
  const end = String(clusterTime).padStart(20, '0');
  const { seq, hash } = header.ledgerHead;
  return `${end}-${header.takenAt.getTime()}-${seq}-${hash}-${journalBytes}.hunch`;
}

export function generationName(takenAt: Time, source: string): string {
  return `${toIso(takenAt).replace(/[-:.]/g, '')}-${source}`;
}

/** Oldest first, which is the whole copy. */
export async function copiesIn(folder: string): Promise<Copy[]> {
  return (await readdir(folder)).sort().flatMap((name) => {
    const [, end, takenAt, seq, hash = '', journalBytes] = COPY_NAME.exec(name) ?? [];
    if (end === undefined) return [];
    return {
      file: join(folder, name),
      clusterTime: BigInt(end),
      takenAt: Number(takenAt),
      ledgerHead: { seq: Number(seq), hash },
      journalBytes: Number(journalBytes),
    };
  });
}

/** Oldest first. */
export async function generationsIn(root: string): Promise<Generation[]> {
  return (await readdir(root)).sort().flatMap((name) => {
    const [, time, source] = GENERATION_NAME.exec(name) ?? [];
    if (time === undefined || source === undefined) return [];
    const beganAt = Date.parse(time.replace(COMPACT_TIME, '$1-$2-$3:$4:$5.'));
    return { folder: join(root, name), beganAt, source };
  });
}
