import type { Middleware } from 'koa';
import { markets, OUTSIDE_SERIES } from '../../exchange/index.ts';
import { publicOrigin } from '../../http/origin.ts';
import { escapeHtml } from '../../http/unfurl.ts';
import { coalesceCalls } from '../../platform/async/coalesce-calls.ts';
import { MINUTE, toIso } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';

const PAGES = ['/', '/how-it-works', '/leaderboard', '/accuracy', '/reserves'];
/** The newest. The protocol allows 50,000 addresses in a file. */
const MAX_MARKETS = 20_000;
const FRESH_FOR_MS = 10 * MINUTE;

const robots = (origin: string): string =>
  `User-agent: *\nDisallow: /api/operator/\n\nSitemap: ${origin}/sitemap.xml\n`;

/** Serves robots.txt and the sitemap. */
export function serveCrawlers({ db, settings, now }: Deps): Middleware {
  let known: { at: number; entries: { id: string; tail: string }[] } | undefined;

  const readMarkets = coalesceCalls(async () => {
    if (known && now() < known.at + FRESH_FOR_MS) return known.entries;
    const rows = await markets
      .model(db)
      .find({ hidden: false, ...OUTSIDE_SERIES }, 'pricedAt')
      .sort({ createdAt: -1, _id: -1 })
      .limit(MAX_MARKETS)
      .lean();
    const entries = rows.map(({ _id: id, pricedAt }) => ({
      id,
      tail: `/market/${id}</loc><lastmod>${toIso(pricedAt)}</lastmod></url>`,
    }));
    known = { at: now(), entries };
    return entries;
  });

  async function sitemap(origin: string): Promise<string> {
    const head = `<url><loc>${escapeHtml(origin)}`;
    // Read afresh, so that a market leaves the list as soon as it is hidden.
    const hidden = new Set(await markets.model(db).distinct('_id', { hidden: true }));
    return [
      '<?xml version="1.0" encoding="UTF-8"?>',
      '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
      ...PAGES.map((path) => `${head}${path}</loc></url>`),
      ...(await readMarkets()).flatMap(({ id, tail }) => (hidden.has(id) ? [] : head + tail)),
      '</urlset>',
    ].join('\n');
  }

  return async (ctx, next) => {
    if (ctx.path !== '/robots.txt' && ctx.path !== '/sitemap.xml') {
      await next();
      return;
    }
    const origin = publicOrigin(ctx, settings.publicUrl);
    const isSitemap = ctx.path === '/sitemap.xml';
    ctx.body = isSitemap ? await sitemap(origin) : robots(origin);
    ctx.type = isSitemap ? 'xml' : 'text';
    ctx.set('Cache-Control', 'no-cache');
  };
}
