import type { Context } from 'koa';
import type { Settings } from '../platform/config/settings.ts';
import { blockedMessage } from '../shared/accounts/countries.ts';
import type { Endpoint } from '../shared/endpoints/endpoint.ts';
import { accepted, refuse, type Refusal } from '../shared/errors.ts';

export type CountrySettings = Pick<Settings, 'countryHeader' | 'blockedCountries'>;

/** The code of the caller's country, as the host's proxy names it, if the host blocks it. */
export function blockedCountryOf(ctx: Context, settings: CountrySettings): string | undefined {
  if (settings.countryHeader === undefined) return undefined;
  // A proxy may add its value to one that the client sent, so any of them counts.
  const named = ctx
    .get(settings.countryHeader)
    .toUpperCase()
    .split(/\s*,\s*/);
  return named.find((country) => settings.blockedCountries.includes(country));
}

export function countryRefusal(ctx: Context, settings: CountrySettings): Refusal | undefined {
  const country = blockedCountryOf(ctx, settings);
  return country === undefined ? undefined : refuse('country_blocked', blockedMessage(country));
}

export function checkCountry(
  ctx: Context,
  settings: CountrySettings,
  { inBlockedCountry }: Endpoint,
  input: unknown,
): void {
  if (inBlockedCountry === undefined) return;
  if (inBlockedCountry === 'sell only' && (input as { side?: string }).side === 'sell') return;
  accepted(countryRefusal(ctx, settings));
}
