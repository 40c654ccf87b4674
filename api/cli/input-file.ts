import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { StartupError } from '../platform/startup-error.ts';

const FILE_ERRORS = new Map<unknown, string>([
  ['ENOENT', 'There is no such file.'],
  ['EISDIR', 'It is a folder.'],
  ['EACCES', 'You may not read it.'],
]);

/** A file to import. It reads one byte past `maxBytes`, so that the caller can tell it is larger. */
export async function readInputFile(file: string, maxBytes: number): Promise<Buffer> {
  try {
    return await buffer(createReadStream(file, { end: maxBytes }));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = FILE_ERRORS.get(code) ?? message;
    throw new StartupError(`Nothing was imported from ${file}. ${cause}`);
  }
}
