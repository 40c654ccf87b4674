import type { Palette } from './colors.ts';

/** How a host has made the venue theirs. */
export interface Look {
  name: string;
  headline: string | null;
  /** As the host gave it. Draw with `palette`, which keeps its contrast. */
  accent: string | null;
  palette: Palette | null;
  logoUrl: string | null;
  links: { label: string; url: string }[];
  /** Changes whenever the rest does. */
  lookVersion: string;
}

export const STANDARD_LOOK: Look = {
  name: 'Hunch',
  headline: null,
  accent: null,
  palette: null,
  logoUrl: null,
  links: [],
  lookVersion: 'standard',
};

export const LOOK_LIMITS = { name: 40, headline: 90, links: 6, label: 40, url: 300 };

/** The `name` of the tag in which a page carries its look, as JSON. */
export const LOOK_META = 'look';

export const accentProperty = (role: string, mode: 'light' | 'dark'): string =>
  `--accent-${role}-${mode}`;

/** The declarations that put a palette in the place of the theme's own. */
export function accentStyle(palette: Palette | null): string {
  return Object.entries(palette ?? {})
    .map(
      ([role, [light, dark]]) =>
        `${accentProperty(role, 'light')}:${light};${accentProperty(role, 'dark')}:${dark};`,
    )
    .join('');
}

/** False while the venue's mark is still the standard one, whatever its colour. */
export function hasOwnMark({ name, logoUrl }: Look): boolean {
  return logoUrl !== null || name !== STANDARD_LOOK.name;
}

/** What stands in the mark of a venue with no logo. */
export function initialOf(name: string): string {
  return Array.from(/[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase() ?? name)[0] ?? '';
}

/** An icon's address changes with the look, since browsers and phones keep an icon for long. */
export function iconUrl(path: string, { lookVersion }: Look): string {
  return lookVersion === STANDARD_LOOK.lookVersion ? path : `${path}?look=${lookVersion}`;
}

export const ACCENT_PROBLEM = 'must be a colour in hex, such as #0f766e';

/** As `#rrggbb`, or undefined if it is no colour. */
export function spellAccent(typed: string): string | undefined {
  const digits = /^#?((?:[\da-f]{3}){1,2})$/.exec(typed.trim().toLowerCase())?.[1];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
}

export const LINK_PROBLEM = 'must be a web or e-mail address, such as https://example.com/help';

/** With the scheme that people leave out, or undefined if it is no web or e-mail address. */
export function spellLink(typed: string): string | undefined {
  const given = typed.trim();
  const scheme = /^[^/]+@/.test(given) ? 'mailto:' : 'https://';
  const url = /^[a-z]+:/i.test(given) ? given : scheme + given;
  const isAddress = /^(https?:\/\/[^\s/]+\.|mailto:\S+@)\S+$/i.test(url) && URL.canParse(url);
  return isAddress ? url : undefined;
}
