import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../platform/startup-error.ts';
import { decodeText } from '../../platform/system/text.ts';
import { readVenueName } from '../../platform/venue/index.ts';
import { HunchError } from '../../shared/errors.ts';
import { LEGAL_PAGES, type LegalPageName } from '../../shared/venue/legal-pages.ts';
import { STANDARD_LOOK } from '../../shared/venue/look.ts';
import type { LegalPageStatusView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { privacy } from './defaults/privacy.ts';
import { risk } from './defaults/risk.ts';
import { terms } from './defaults/terms.ts';
import { legalPages } from './tables.ts';

export const MAX_PAGE_BYTES = 256 * 1024;

const STANDARD_PAGES: Record<LegalPageName, string> = { terms, privacy, risk };

type PageDeps = Pick<Deps, 'db' | 'settings'>;

async function readHostsPage(file: string): Promise<string> {
  if ((await stat(file)).size > MAX_PAGE_BYTES) {
    throw new Error(`it is larger than ${MAX_PAGE_BYTES / 1024} KiB`);
  }
  const text = decodeText(await readFile(file));
  if (/[\0\uFFFD]/.test(text)) throw new Error('it is not saved as UTF-8');
  if (text.trim() === '') throw new Error('it is empty');
  return text.replace(/\r\n?/g, '\n');
}

/** The host's own `NAME.md`, if there is one. */
async function readFilePage(
  { settings }: PageDeps,
  name: LegalPageName,
): Promise<string | undefined> {
  if (settings.pagesDir === undefined) return undefined;
  try {
    return await readHostsPage(join(settings.pagesDir, `${name}.md`));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    // Showing the standard page instead would state terms that are not this host's.
    const reason = typeof codeOf(error) === 'string' ? String(codeOf(error)) : messageOf(error);
    throw new HunchError('unavailable', `This site's ${name}.md cannot be shown: ${reason}`);
  }
}

async function readStandardPage({ db }: PageDeps, name: LegalPageName): Promise<string> {
  const asMarkdown = (await readVenueName(db)).replace(/[\\`*_[\]<>~]/g, '\\$&');
  return STANDARD_PAGES[name].replaceAll(STANDARD_LOOK.name, () => asMarkdown);
}

/** The host's file, or else what operators wrote in the console, or else the standard text. */
export async function readPage(deps: PageDeps, given: string): Promise<string> {
  const name = LEGAL_PAGES.find((each) => each === given);
  if (!name) throw new HunchError('not_found', `The pages are: ${LEGAL_PAGES.join(', ')}`);
  return (
    (await readFilePage(deps, name)) ??
    (await legalPages(deps.db).findById(name).lean())?.markdown ??
    readStandardPage(deps, name)
  );
}

async function sourceOf(
  deps: PageDeps,
  name: LegalPageName,
): Promise<LegalPageStatusView['source']> {
  const file = await readFilePage(deps, name).catch(() => null);
  if (file !== undefined) return file === null ? 'broken_file' : 'file';
  const row = await legalPages(deps.db).findById(name).lean();
  if (!row) return 'unread';
  return row.markdown === null ? 'standard' : 'console';
}

export function listPages(deps: PageDeps): Promise<LegalPageStatusView[]> {
  return Promise.all(
    LEGAL_PAGES.map(async (name) => ({ name, source: await sourceOf(deps, name) })),
  );
}

/** Text that was saved and never shown would pass for the terms in force. */
export async function requireEditable(deps: PageDeps, name: LegalPageName): Promise<void> {
  if (!['file', 'broken_file'].includes(await sourceOf(deps, name))) return;
  const message = `This page is the file ${name}.md in HUNCH_PAGES_DIR. Edit it there, or remove it.`;
  throw new HunchError('forbidden', message);
}

export async function writePage(
  { db }: PageDeps,
  name: LegalPageName,
  text: string | null,
): Promise<void> {
  const markdown = text?.replace(/\r\n?/g, '\n') ?? null;
  await legalPages(db).updateOne({ _id: name }, { markdown }, { upsert: true });
}
