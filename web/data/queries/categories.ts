import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { ListedCategory } from '#shared/markets/categories';
import { refetch, refresh, refreshLiveData } from '../cache/refresh.ts';
import { categoriesQuery } from './markets.ts';
import { siteQuery, useSite } from './site.ts';

const NONE: ListedCategory[] = [];

/** The host's, in their order. They come with the site, which is there before the first screen. */
export function useCategories(): ListedCategory[] {
  return useSite().data?.categories ?? NONE;
}

/** After an operator's change, which every stored market may show. */
export async function readCategoriesAgain(): Promise<void> {
  await refetch(siteQuery);
  refresh(categoriesQuery);
  refreshLiveData();
}

/** Takes the call that makes the change. */
export function useCategoryChange(): UseMutationResult<unknown, Error, () => Promise<unknown>> {
  return useMutation({ mutationFn: (change) => change(), onSuccess: readCategoriesAgain });
}
