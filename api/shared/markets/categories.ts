export interface Category {
  slug: string;
  name: string;
  emoji: string;
}

/** A category that the venue lists. Markets keep their slug for good, so none is ever deleted. */
export interface ListedCategory extends Category {
  /** The retired categories whose markets are now in this one. */
  absorbed: Category[];
}

export const MAX_CATEGORIES = 30;
export const MAX_RETIRED_CATEGORIES = 100;
export const MAX_CATEGORY_LENGTH = 32;

/** Until the host changes them. Feeds file their markets under these slugs. */
export const DEFAULT_CATEGORIES: readonly ListedCategory[] = [
  { slug: 'politics', name: 'Politics', emoji: '🏛️', absorbed: [] },
  { slug: 'sports', name: 'Sports', emoji: '🏆', absorbed: [] },
  { slug: 'crypto', name: 'Crypto', emoji: '🪙', absorbed: [] },
  { slug: 'entertainment', name: 'Entertainment', emoji: '🎬', absorbed: [] },
  { slug: 'technology', name: 'Technology', emoji: '💻', absorbed: [] },
  { slug: 'economics', name: 'Economics', emoji: '📈', absorbed: [] },
];

/** Every slug that a market in this category may be stored with. */
export function slugsOf({ slug, absorbed }: ListedCategory): string[] {
  return [slug, ...absorbed.map((retired) => retired.slug)];
}

/** For a retired slug, the category that has its markets. */
export function findCategory(
  categories: readonly ListedCategory[],
  slug: string,
): ListedCategory | undefined {
  return categories.find((category) => slugsOf(category).includes(slug));
}

export function withRetired(categories: readonly ListedCategory[]): Category[] {
  return categories.flatMap((category) => [category, ...category.absorbed]);
}
