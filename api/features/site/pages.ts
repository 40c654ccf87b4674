import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../platform/startup-error.ts';
import { decodeText } from '../../platform/system/text.ts';
import { HunchError } from '../../shared/errors.ts';
import { privacy } from './defaults/privacy.ts';
import { risk } from './defaults/risk.ts';
import { terms } from './defaults/terms.ts';

export const MAX_PAGE_BYTES = 256 * 1024;

const DEFAULT_PAGES = new Map(Object.entries({ terms, privacy, risk }));

async function readHostsPage(file: string): Promise<string> {
  if ((await stat(file)).size > MAX_PAGE_BYTES) {
    throw new Error(`it is larger than ${MAX_PAGE_BYTES / 1024} KiB`);
  }
  const text = decodeText(await readFile(file));
  if (/[\0\uFFFD]/.test(text)) throw new Error('it is not saved as UTF-8');
  if (text.trim() === '') throw new Error('it is empty');
  return text.replace(/\r\n?/g, '\n');
}

/** The host's own `NAME.md` if there is one, or else Hunch's page of that name. */
export async function readPage(pagesDir: string | undefined, name: string): Promise<string> {
  const standard = DEFAULT_PAGES.get(name);
  if (standard === undefined) {
    throw new HunchError('not_found', `The pages are: ${[...DEFAULT_PAGES.keys()].join(', ')}`);
  }
  if (pagesDir === undefined) return standard;
  try {
    return await readHostsPage(join(pagesDir, `${name}.md`));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return standard;
    // Showing the standard page instead would state terms that are not this host's.
    const reason = typeof codeOf(error) === 'string' ? String(codeOf(error)) : messageOf(error);
    throw new HunchError('unavailable', `This site's ${name}.md cannot be shown: ${reason}`);
  }
}
