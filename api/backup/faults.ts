// What is wrong with a file that was given as a backup, in words that say what to do.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { finished, pipeline } from 'node:stream/promises';
import { createInflateRaw } from 'node:zlib';
import { StartupError } from '../platform/startup-error.ts';
import { LAYOUT, SIGNATURE } from './file.ts';

const GZIP_HEAD_BYTES = 10;
const GZIP_TAIL_BYTES = 8;

const unpack = (name: string): string =>
  `It is a ${name} file: if it holds a backup, unpack it first.`;

/** A backup is not encrypted, so a careful host wraps it before it leaves the machine. */
const HINTS: [beginning: string, hint: string][] = [
  ['\x1f\x8b', unpack('gzip')],
  ['PK\x03\x04', unpack('zip')],
  ['\xfd7zXZ', unpack('xz')],
  ['\x28\xb5\x2f\xfd', unpack('zstd')],
  ['BZh', unpack('bzip2')],
  ['\x6d\xe2\x99\x81', 'It is an archive of mongodump, which mongorestore reads.'],
];
const LAST_HINT = 'If it is a backup that was encrypted or packed, undo that first.';

export const cutShort = (file: string): StartupError =>
  new StartupError(`${file} is cut short. Copy it again, or use another backup.`);

export const damaged = (file: string, why: string): StartupError =>
  new StartupError(`${file} is damaged: ${why}. Copy it again, or use another backup.`);

export function whyNoBackup(file: string, beginning: string): StartupError {
  if (beginning === '') return new StartupError(`${file} is empty.`);
  if (`${SIGNATURE}${LAYOUT}`.startsWith(beginning)) return cutShort(file);
  const [, hint] = HINTS.find(([magic]) => beginning.startsWith(magic)) ?? [];
  const visible = beginning.replaceAll('\0', '');
  if (visible === '') return damaged(file, 'its beginning is blank');
  if (!hint && visible.includes(SIGNATURE)) {
    return damaged(file, 'it has been saved or copied as text');
  }
  return new StartupError(`${file} was not written by hunch backup. ${hint ?? LAST_HINT}`);
}

/** Where the gzip stream ends, if it does. Gunzip cannot say: it takes what follows for another. */
async function endOfStream(file: string, start: number): Promise<number | undefined> {
  const source = createReadStream(file, { start: start + GZIP_HEAD_BYTES });
  const inflate = createInflateRaw();
  pipeline(source, inflate).catch(() => undefined);
  try {
    await finished(inflate.resume(), { writable: false });
    return start + GZIP_HEAD_BYTES + inflate.bytesWritten + GZIP_TAIL_BYTES;
  } catch {
    return undefined;
  } finally {
    source.destroy();
  }
}

/** For an error of zlib's, in the stream that begins at `start`. */
export async function whyNotUnpacked(
  file: string,
  start: number,
  code: string,
): Promise<StartupError> {
  const end = await endOfStream(file, start);
  if (end !== undefined && end < (await stat(file)).size) {
    return damaged(file, `something has been added to it after byte ${end}`);
  }
  return code === 'Z_BUF_ERROR' ? cutShort(file) : damaged(file, 'it does not unpack');
}
