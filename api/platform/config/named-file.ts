import { readFileSync, statSync } from 'node:fs';
import { codeOf, StartupError } from '../startup-error.ts';

const MAX_FILE_KB = 64;

/**
 * The text of a small file that a setting or an option names. Its errors quote neither the path nor
 * the text, since a secret may stand in the place of either.
 */
export function readNamedFile(file: string, source: string): string {
  const refuse = (reason: string): StartupError =>
    new StartupError(`The file that ${source} names ${reason}.`);
  try {
    if (statSync(file).size > MAX_FILE_KB * 1024) throw refuse(`is larger than ${MAX_FILE_KB} KB`);
    const text = readFileSync(file, 'utf8');
    if (text.includes('\0')) throw refuse('is not UTF-8 text');
    return text;
  } catch (error) {
    throw error instanceof StartupError
      ? error
      : refuse(`cannot be read (${String(codeOf(error))})`);
  }
}
