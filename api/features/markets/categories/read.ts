import type { ClientSession, Connection } from 'mongoose';
import { defineProjection, type ProjectionDeps } from '../../../ledger/index.ts';
import { invalidField } from '../../../shared/errors.ts';
import {
  DEFAULT_CATEGORIES,
  findCategory,
  type ListedCategory,
} from '../../../shared/markets/categories.ts';
import { categoryList, CURRENT } from '../tables.ts';

export type Categories = readonly ListedCategory[];

/** For a reader with no ledger, or inside a transaction. */
export async function storedCategories(
  db: Connection,
  session?: ClientSession,
): Promise<Categories> {
  const row = await categoryList.model(db).findById(CURRENT, null, { session }).lean();
  return row?.categories ?? DEFAULT_CATEGORIES;
}

const projection = defineProjection<Categories>({
  maxBytes: 1,
  sizeOf: () => 1,
  load: async (db, _, session) => new Map([[CURRENT, await storedCategories(db, session)]]),
  follow({ changes }, change) {
    for (const { table, fields } of changes) {
      if (table !== categoryList.name) continue;
      change(CURRENT, () => (fields as { categories: Categories }).categories);
    }
  },
});

/** In the host's order. A caller that has just caught up with the ledger need not do so again. */
export async function readCategories(
  deps: ProjectionDeps,
  { isCaughtUp = false } = {},
): Promise<Categories> {
  return (await projection(deps).get(CURRENT, isCaughtUp ? 0 : undefined)) ?? DEFAULT_CATEGORIES;
}

export const slugList = (categories: Categories): string =>
  categories.map(({ slug }) => slug).join(', ');

/** A slug that is known stays known, so a command need not check it again. */
export async function requireCategory(deps: ProjectionDeps, slug: string): Promise<ListedCategory> {
  const categories = await readCategories(deps);
  const category = findCategory(categories, slug);
  if (category) return category;
  throw invalidField('category', `category must be one of: ${slugList(categories)}`);
}
