import type { Context } from 'koa';
import { publicOrigin } from '../../http/origin.ts';
import { listeningOrigin } from '../../platform/config/listening-origin.ts';
import type { Settings } from '../../platform/config/settings.ts';
import { readVenueName } from '../../platform/venue/index.ts';
import type { Deps } from '../deps.ts';

/**
 * The site that a challenge names, which a wallet or a browser compares with the page that asks.
 * Where money is real the caller has no say in it, or another site could fetch one in its own name.
 */
export function siteOf({ cluster, publicUrl, host }: Settings, ctx: Context): string {
  if (publicUrl !== undefined || cluster === 'localnet') return publicOrigin(ctx, publicUrl);
  const port = ctx.socket.localPort ?? 0;
  return listeningOrigin(ctx.hostname === 'localhost' ? 'localhost' : host, port);
}

/** What an authenticator app or a password manager calls this venue. A colon would end it early. */
export async function issuerName({ db, settings }: Deps): Promise<string> {
  const name = (await readVenueName(db)).replaceAll(':', '');
  return settings.cluster === 'localnet' ? `${name} practice` : name;
}
