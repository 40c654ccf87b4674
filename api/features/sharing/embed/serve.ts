import { hash } from 'node:crypto';
import type { Context, Middleware } from 'koa';
import { LRUCache } from 'lru-cache';
import { publicOrigin } from '../../../http/origin.ts';
import { readLookOrLast } from '../../../platform/venue/index.ts';
import { HunchError } from '../../../shared/errors.ts';
import { embedPath } from '../../../shared/sharing.ts';
import type { Deps } from '../../deps.ts';
import { listedMarket, priceLines, summarize } from '../summary.ts';
import { embedHtml, figuresHtml, SCRIPT, UNAVAILABLE } from './page.ts';

const EMBED = /^\/embed\/(\w{1,64})(\/figures)?\/?$/;
/** However many read a market's embed, it is made once in this time. */
const FRESH_FOR_MS = 2_000;
const SCRIPT_HASH = hash('sha256', SCRIPT, 'base64');

/** The sandbox gives the page an origin of its own, with no cookies, storage or forms. */
function allowFraming(ctx: Context, origin: string): void {
  const policy = [
    'sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox',
    "default-src 'none'",
    `script-src 'sha256-${SCRIPT_HASH}'`,
    "style-src 'unsafe-inline'",
    'img-src data:',
    `connect-src ${origin}/embed/`,
    "base-uri 'none'",
  ];
  ctx.remove('X-Frame-Options');
  // A browser refuses to open a sandboxed page that has this.
  ctx.remove('Cross-Origin-Opener-Policy');
  ctx.set({
    'Content-Security-Policy': policy.join(';'),
    'Cross-Origin-Resource-Policy': 'cross-origin',
    'Access-Control-Allow-Origin': '*',
    'X-Robots-Tag': 'noindex',
    'Cache-Control': 'no-cache',
  });
}

export function serveEmbeds(deps: Deps): Middleware {
  const { db, settings, now } = deps;

  async function figuresOf(marketId: string): Promise<string> {
    try {
      const market = await listedMarket(deps, marketId);
      const summary = summarize(market, now());
      return figuresHtml(summary, await priceLines(db, market, summary.leaders, now()));
    } catch (error) {
      if (error instanceof HunchError && error.code === 'not_found') return UNAVAILABLE;
      throw error;
    }
  }
  const recent = new LRUCache<string, string>({
    max: 1_000,
    ttl: FRESH_FOR_MS,
    fetchMethod: figuresOf,
    ignoreFetchAbort: true,
  });

  return async (ctx, next) => {
    const [, marketId, onlyFigures] = EMBED.exec(ctx.path) ?? [];
    if (marketId === undefined) {
      await next();
      return;
    }
    const origin = publicOrigin(ctx, settings.publicUrl);
    const figures = await recent.forceFetch(marketId);
    const urls = {
      figures: `${origin}${embedPath(marketId)}/figures`,
      market: `${origin}/market/${marketId}`,
    };
    ctx.body = onlyFigures ? figures : embedHtml(await readLookOrLast(db), figures, urls);
    ctx.type = 'html';
    if (figures === UNAVAILABLE) ctx.status = 404;
    allowFraming(ctx, origin);
  };
}
