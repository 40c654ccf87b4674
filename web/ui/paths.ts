import type { MarketSort } from '#shared/markets/trading';

export const BROWSE_PATH = '/markets';
export const CREATE_PATH = '/create';
export const REFERENCE_PATH = '/developers';

export interface BrowseQuery {
  q?: string;
  category?: string;
  tag?: string;
  sort?: MarketSort;
}

/** The address of a search, a category or a tag. What is empty is left out. */
export function browsePath({ q, category, tag, sort }: BrowseQuery = {}): string {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries({ q, category, tag, sort })) {
    if (value) params.set(name, value);
  }
  return params.size > 0 ? `${BROWSE_PATH}?${params.toString()}` : BROWSE_PATH;
}

export function marketPath({ id }: { id: string }): string {
  return `/market/${id}`;
}

export function profilePath(handle: string): string {
  return `/u/${handle}`;
}

export function settingsPath(section?: string): string {
  return section ? `/settings/${section}` : '/settings';
}
