import type { Context } from 'koa';
import { HunchError } from '../shared/errors.ts';

function hostOf(url: string | undefined): string | undefined {
  return url !== undefined && URL.canParse(url) ? new URL(url).host : undefined;
}

/** The address at which people reach Hunch: the configured one, or else the one that was called. */
export function publicOrigin(ctx: Context, publicUrl: string | undefined): string {
  return publicUrl ? new URL(publicUrl).origin : `${ctx.protocol}://${ctx.host}`;
}

/** False when a browser sent the request for a page that is not Hunch's. Programs name no page. */
function comesFromOwnSite(ctx: Context, publicUrl: string | undefined): boolean {
  const relation = ctx.get('Sec-Fetch-Site');
  if (relation === 'same-origin') return true;

  // Over plain http a browser sends no Sec-Fetch-Site, and with a GET no Origin either.
  const page = ctx.get('Origin') || (relation ? '' : ctx.get('Referer'));
  if (!page) return relation === '' || relation === 'none';
  const host = hostOf(page);
  return host !== undefined && (host === ctx.host.toLowerCase() || host === hostOf(publicUrl));
}

export function requireOwnSite(ctx: Context, publicUrl: string | undefined): void {
  if (comesFromOwnSite(ctx, publicUrl)) return;
  throw new HunchError('cross_site', 'This request came from another site, so it was refused');
}
