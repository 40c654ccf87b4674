import { isIP } from 'node:net';
import type { Context } from 'koa';
import type { Settings } from '../../../platform/config/settings.ts';
import { HunchError } from '../../../shared/errors.ts';
import { siteOf } from '../site.ts';

export interface RelyingParty {
  /** The domain to which passkeys are bound. */
  id: string;
  origin: string;
}

/** Browsers allow passkeys for a domain name over https, and for `localhost`. */
export function relyingPartyAt(site: string): RelyingParty | undefined {
  if (!URL.canParse(site)) return undefined;
  const { protocol, hostname, origin } = new URL(site);
  const isName = !hostname.startsWith('[') && isIP(hostname) === 0;
  const isSecure = protocol === 'https:' || /(^|\.)localhost$/.test(hostname);
  return isName && isSecure ? { id: hostname, origin } : undefined;
}

export function passkeyOrigin(settings: Settings, ctx: Context): string | null {
  return relyingPartyAt(siteOf(settings, ctx))?.origin ?? null;
}

export function requireRelyingParty(settings: Settings, ctx: Context): RelyingParty {
  const party = relyingPartyAt(siteOf(settings, ctx));
  if (party) return party;
  const message = 'Passkeys need this site to be at a domain name with https, or at localhost.';
  throw new HunchError('passkeys_unavailable', message);
}
