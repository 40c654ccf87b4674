// The kinds of value that a setting can take. Each message completes "NAME is VALUE, but must be".
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import { solanaAddress } from '../../shared/endpoints/fields.ts';
import { COINS } from '../../shared/markets/coins.ts';
import { findLeague, LEAGUES_WANTED } from '../../shared/markets/leagues.ts';
import { fromDecimal } from '../../shared/money.ts';

/** `read` answers undefined for text that it cannot use. */
function kind<T>(wanted: string, read: (text: string) => T | undefined): z.ZodType<T, string> {
  return z.string().transform((text, context) => {
    const value = read(text);
    if (value !== undefined) return value;
    context.addIssue({ code: 'custom', message: wanted });
    return z.NEVER;
  });
}

function webUrl(text: string): URL | undefined {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

const SWITCH_POSITIONS = new Map([
  ...['on', 'true', 'yes', '1'].map((word) => [word, true] as const),
  ...['off', 'false', 'no', '0'].map((word) => [word, false] as const),
]);

export const onOrOff = kind('on or off', (text) => SWITCH_POSITIONS.get(text.toLowerCase()));

export function wholeNumberUpTo(max: number): z.ZodType<number, string> {
  return kind(`a whole number from 0 to ${max}`, (text) =>
    /^\d+$/.test(text) && Number(text) <= max ? Number(text) : undefined,
  );
}

export function limitOrOff(min: number): z.ZodType<number | null, string> {
  return kind(`a whole number of at least ${min}, or off`, (text) => {
    if (text.toLowerCase() === 'off') return null;
    const isNumber = /^(\d{1,12}|\d{1,3}([,_ ]\d{3}){1,3})$/.test(text);
    const limit = Number(text.replace(/\D/g, ''));
    return isNumber && limit >= min ? limit : undefined;
  });
}

export function oneOf<Word extends string>(words: readonly Word[]): z.ZodType<Word, string> {
  return kind(`one of ${words.join(', ')}`, (text) =>
    words.find((word) => word === text.toLowerCase()),
  );
}

/** Absolute. A leading `~` is expanded here, because service files and quotes do not expand it. */
export const path = z.string().transform((text) => resolve(text.replace(/^~(?=$|[/\\])/, homedir)));

export const hostName = kind('a host name or an IP address, such as 0.0.0.0', (text) => {
  const host = text.toLowerCase().replace(/^\[(.*)\]$/, '$1');
  return z.union([z.ipv6(), z.string().regex(/^[\w.-]+$/)]).safeParse(host).data;
});

export const mongoUri = kind('a URI that starts with mongodb:// or mongodb+srv://', (text) =>
  /^mongodb(\+srv)?:\/\/./.test(text) ? text : undefined,
);

export const url = kind('an http:// or https:// URL', (text) => webUrl(text) && text);

export const origin = kind('an origin with no path, such as https://hunch.example', (text) => {
  const parsed = webUrl(text);
  return parsed && parsed.href === `${parsed.origin}/` ? parsed.origin : undefined;
});

export const baseUrlOrOff = kind('an http:// or https:// URL, or off', (text) =>
  onOrOff.safeParse(text).data === false ? null : webUrl(text) && text.replace(/\/+$/, ''),
);

export const baseUrl = url.transform((text) => text.replace(/\/+$/, ''));

export const coinsOrOff = kind(`a list of ${COINS.join(', ')}, or off`, (text) => {
  if (onOrOff.safeParse(text).data === false) return [];
  const named = new Set(text.toUpperCase().match(/[^\s,;]+/g));
  const coins = [...named].flatMap((name) => COINS.filter((coin) => coin === name));
  return coins.length === named.size ? coins : undefined;
});

export const smtpUrl = kind('an smtp:// or smtps:// URL', (text) =>
  /^smtps?:\/\/[^\s/]/i.test(text) && URL.canParse(text) ? text : undefined,
);

export const mailbox = kind('an address, such as Hunch <hello@hunch.example>', (text) =>
  /^([^<>\r\n]*<[^\s@<>]+@[^\s@<>]+>|[^\s@<>]+@[^\s@<>]+)$/.test(text) ? text : undefined,
);

export const dollarsOrOff = kind('an amount of dollars, such as 10000, or off', (text) => {
  if (text.toLowerCase() === 'off') return null;
  const isAmount = /^\$?(\d{1,9}|\d{1,3}(,\d{3}){1,2})(\.\d{1,6})?$/.test(text);
  return isAmount ? fromDecimal(text.replace(/[$,]/g, '')) : undefined;
});

export const walletAddress = kind(
  "a Solana wallet's address",
  (text) => solanaAddress.safeParse(text).data,
);

export const headerName = kind('the name of a header, such as CF-IPCountry', (text) =>
  /^[\w-]+$/.test(text) ? text : undefined,
);

/** UK is refused because proxies say GB, so it would block nobody. */
const MAX_LEAGUES = 30;

export const leagues = kind(`a list of up to ${MAX_LEAGUES} of ${LEAGUES_WANTED}`, (text) => {
  const names = text
    .split(/[,;]/)
    // A name may hold a space, and spaces may also part slugs.
    .flatMap((part) => (findLeague(part) ? part : part.split(/\s+/).filter(Boolean)))
    .map((part) => findLeague(part)?.name);
  const known = names.filter((name) => name !== undefined);
  const isUsable = known.length === names.length && known.length > 0 && known.length <= MAX_LEAGUES;
  return isUsable ? [...new Set(known)] : undefined;
});

export const countryCodes = kind('two-letter ISO country codes, such as US, GB', (text) => {
  const codes = text
    .toUpperCase()
    .split(/[\s,;]+/)
    .filter(Boolean);
  return codes.every((code) => /^[A-Z][A-Z\d]$/.test(code) && code !== 'UK') ? codes : undefined;
});
