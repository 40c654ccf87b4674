// Each takes the listed categories, and gives the new list or a refusal.
import { refuse, refuseField, type Refusal } from '../../../shared/errors.ts';
import {
  MAX_CATEGORIES,
  MAX_RETIRED_CATEGORIES,
  type Category,
  type ListedCategory,
} from '../../../shared/markets/categories.ts';
import { appearanceOf } from '../../../shared/markets/visible-text.ts';
import { slugList, type Categories } from './read.ts';

export type Edited = ListedCategory[] | Refusal;

/** The app's own lists, and the leaderboard of every category. */
const RESERVED_SLUGS = ['all', 'trending', 'watchlist'];
const NOT_LISTED = refuse('not_found', 'No listed category has this slug.');

const listed = (categories: Categories, slug: string): ListedCategory | undefined =>
  categories.find((category) => category.slug === slug);

function nameRefusal(categories: Categories, { slug, name }: Category): Refusal | undefined {
  const namesake = categories.find(
    (other) => other.slug !== slug && appearanceOf(other.name) === appearanceOf(name),
  );
  return namesake && refuseField('name', `There is already a category named ${namesake.name}.`);
}

/** A retired slug comes back, and so do the markets that are stored with it. */
export function add(categories: Categories, added: Category): Edited {
  const { slug } = added;
  // An object would list a key of digits alone first, whatever its place in trending.
  if (!/^[a-z\d]+(-[a-z\d]+)*$/.test(slug) || /^\d+$/.test(slug)) {
    const message = 'A slug has letters from a to z, and may have digits and hyphens: local-news.';
    return refuseField('slug', message);
  }
  if (RESERVED_SLUGS.includes(slug) || listed(categories, slug)) {
    return refuseField('slug', `The slug ${slug} is taken.`);
  }
  if (categories.length >= MAX_CATEGORIES) {
    const message = `At most ${MAX_CATEGORIES} categories can be listed. Retire one first.`;
    return refuse('limit_reached', message);
  }
  const others = categories.map((category) => ({
    ...category,
    absorbed: category.absorbed.filter((retired) => retired.slug !== slug),
  }));
  return nameRefusal(categories, added) ?? [...others, { ...added, absorbed: [] }];
}

export function rename(categories: Categories, slug: string, change: Partial<Category>): Edited {
  const before = listed(categories, slug);
  if (!before) return NOT_LISTED;
  const { name = before.name, emoji = before.emoji } = change;
  const after = { ...before, name, emoji };
  return nameRefusal(categories, after) ?? categories.with(categories.indexOf(before), after);
}

export function retire(categories: Categories, slug: string, into: string): Edited {
  const leaving = listed(categories, slug);
  if (!leaving) return NOT_LISTED;
  const others = categories.filter((category) => category !== leaving);
  if (others.length === 0) return refuseField('into', 'The last category cannot be retired.');
  const heir = listed(others, into);
  if (!heir) return refuseField('into', `into must be one of: ${slugList(others)}`);
  if (categories.flatMap(({ absorbed }) => absorbed).length >= MAX_RETIRED_CATEGORIES) {
    const message = `At most ${MAX_RETIRED_CATEGORIES} categories can be retired. Rename this one.`;
    return refuse('limit_reached', message);
  }
  const { absorbed, ...retired } = leaving;
  const grown = { ...heir, absorbed: [...heir.absorbed, retired, ...absorbed] };
  return others.with(others.indexOf(heir), grown);
}

/** Those that are not named follow, so one that was added meanwhile is not lost. */
export function reorder(categories: Categories, slugs: string[]): Edited {
  const first = slugs.flatMap((slug) => listed(categories, slug) ?? []);
  if (new Set(first).size < slugs.length) {
    return refuseField('slugs', `slugs must hold, once each, any of: ${slugList(categories)}`);
  }
  return [...new Set([...first, ...categories])];
}
