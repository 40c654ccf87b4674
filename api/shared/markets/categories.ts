export interface Category {
  slug: string;
  name: string;
  emoji: string;
}

export const CATEGORIES: readonly Category[] = [
  { slug: 'politics', name: 'Politics', emoji: '🏛️' },
  { slug: 'sports', name: 'Sports', emoji: '🏆' },
  { slug: 'crypto', name: 'Crypto', emoji: '🪙' },
  { slug: 'entertainment', name: 'Entertainment', emoji: '🎬' },
  { slug: 'technology', name: 'Technology', emoji: '💻' },
  { slug: 'economics', name: 'Economics', emoji: '📈' },
];

export function findCategory(slug: string): Category | undefined {
  return CATEGORIES.find((category) => category.slug === slug);
}
