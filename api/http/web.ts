import { extname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Context, Middleware } from 'koa';
import type { Logger } from 'pino';
import type { Settings } from '../platform/settings.ts';
import { HunchError } from '../shared/errors.ts';
import { builtFile, sendFile, type BuiltFile } from './built-files.ts';
import { publicOrigin } from './origin.ts';
import { withDescription, type PageDescription } from './unfurl.ts';

export interface WebOptions {
  settings: Pick<Settings, 'publicUrl'>;
  log: Logger;
  /** What a shared link to this path should show, or null for the app's own title. */
  describePage: (path: string) => Promise<PageDescription | null>;
}

const FOREVER = 'public, max-age=31536000, immutable';
/** The app loads even while the database is slow or away; only the preview is lost. */
const MAX_DESCRIBE_MS = 2_000;

/** The names of these files hold a hash of their contents. */
const isHashed = (path: string): boolean => path.startsWith('/assets/');

function asksForPage(ctx: Context): boolean {
  if (isHashed(ctx.path)) return false;
  return extname(ctx.path) === '' || ctx.get('Accept').includes('text/html');
}

/** Serves the built app. Any path that could be one of its screens gets index.html. */
export function serveWeb(options: WebOptions, files: Map<string, BuiltFile>): Middleware {
  const { settings, log, describePage } = options;
  const index = files.get('/index.html');

  async function describe(path: string): Promise<PageDescription | null> {
    try {
      return await Promise.race([describePage(path), sleep(MAX_DESCRIBE_MS, null, { ref: false })]);
    } catch (error) {
      log.warn({ err: error, path }, 'A page went out without its description');
      return null;
    }
  }

  async function pageFor(ctx: Context): Promise<BuiltFile | undefined> {
    if (!index || !asksForPage(ctx)) return undefined;
    const description = await describe(ctx.path);
    if (!description) return index;
    const url = publicOrigin(ctx, settings.publicUrl) + ctx.path;
    const html = withDescription(index.bytes.toString(), description, url);
    return builtFile('.html', Buffer.from(html));
  }

  return async (ctx) => {
    if (ctx.method !== 'GET' && ctx.method !== 'HEAD') {
      ctx.set('Allow', 'GET, HEAD');
      throw new HunchError('method_not_allowed', 'Pages can only be read. The API is under /api.');
    }
    const file = files.get(decodeURIComponent(ctx.path)) ?? (await pageFor(ctx));
    if (!file) {
      throw new HunchError('not_found', index ? 'No such file' : 'This server has only the API');
    }
    await sendFile(ctx, file, isHashed(ctx.path) ? FOREVER : 'no-cache');
  };
}
