import type { Look } from '#shared/venue/look';

/** The look as its form holds it. */
export interface LookValues extends Pick<Look, 'name' | 'links'> {
  headline: string;
  accent: string;
  /** With no `id`, it is the logo that the venue has. */
  logo: { id?: string; url: string } | null;
  reason: string;
}

export function valuesOf({ name, headline, accent, links, logoUrl }: Look): LookValues {
  const logo = logoUrl === null ? null : { url: logoUrl };
  return { name, headline: headline ?? '', accent: accent ?? '', links, logo, reason: '' };
}
