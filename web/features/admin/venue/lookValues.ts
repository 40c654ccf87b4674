import type { Look } from '#shared/venue/look';

/** The look as its form holds it. */
export interface LookValues extends Pick<Look, 'name' | 'links'> {
  headline: string;
  accent: string;
  reason: string;
}

export function valuesOf({ name, headline, accent, links }: Look): LookValues {
  return { name, headline: headline ?? '', accent: accent ?? '', links, reason: '' };
}
