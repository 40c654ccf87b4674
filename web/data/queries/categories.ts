import type { ListedCategory } from '#shared/markets/categories';
import { useSite } from './site.ts';

const NONE: ListedCategory[] = [];

/** The host's, in their order. They come with the site, which is there before the first screen. */
export function useCategories(): ListedCategory[] {
  return useSite().data?.categories ?? NONE;
}
