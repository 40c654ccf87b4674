import { route, type Route } from '../../../http/route.ts';
import { rowKey } from '../../../ledger/index.ts';
import { categoryEndpoints as endpoints } from '../../../shared/endpoints/categories.ts';
import { isRefusal } from '../../../shared/errors.ts';
import { invariant } from '../../../shared/invariant.ts';
import {
  DEFAULT_CATEGORIES,
  findCategory,
  slugsOf,
  type Category,
  type ListedCategory,
} from '../../../shared/markets/categories.ts';
import { asOperator } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { presentCategory } from '../present.ts';
import { countOpen } from '../search/counts.ts';
import { currentIndex } from '../search/current-index.ts';
import { categoryList, CURRENT } from '../tables.ts';
import { add, rename, reorder, retire, type Edited } from './edits.ts';
import { readCategories, type Categories } from './read.ts';

async function countByCategory(deps: Deps): Promise<(Category & { marketCount: number })[]> {
  const counts = await countOpen(deps, await currentIndex(deps), 'category');
  return (await readCategories(deps, { isCaughtUp: true })).map((category) => ({
    ...presentCategory(category),
    marketCount: slugsOf(category).reduce((total, slug) => total + (counts.get(slug) ?? 0), 0),
  }));
}

export function categoryRoutes(deps: Deps): Route[] {
  function edit(
    operatorId: string,
    action: string,
    reason: string,
    change: (categories: Categories) => Edited,
  ): Promise<ListedCategory[]> {
    return deps.ledger.submit(
      asOperator(
        operatorId,
        { action, target: null, reason },
        {
          kind: action,
          needs: { rows: [rowKey(categoryList, CURRENT)] },
          decide(draft) {
            const edited = change(
              draft.get(categoryList, CURRENT)?.categories ?? DEFAULT_CATEGORIES,
            );
            if (!isRefusal(edited)) draft.update(categoryList, CURRENT, { categories: edited });
            return edited;
          },
        },
      ),
    );
  }

  return [
    route(endpoints.listCategories, () => countByCategory(deps)),
    route(endpoints.addCategory, async ({ user, input: { reason, ...category } }) => {
      const logged = `${category.name}: ${reason}`;
      await edit(user.id, 'add_category', logged, (all) => add(all, category));
      return category;
    }),
    route(endpoints.renameCategory, async ({ user, input: { slug, reason, ...change } }) => {
      const logged = `${slug}: ${reason}`;
      const all = await edit(user.id, 'rename_category', logged, (all) =>
        rename(all, slug, change),
      );
      const renamed = findCategory(all, slug);
      invariant(renamed, 'a renamed category is listed');
      return presentCategory(renamed);
    }),
    route(endpoints.retireCategory, ({ user, input: { slug, into, reason } }) =>
      edit(user.id, 'retire_category', `${slug}, into ${into}: ${reason}`, (all) =>
        retire(all, slug, into),
      ),
    ),
    route(endpoints.orderCategories, ({ user, input: { slugs, reason } }) =>
      edit(user.id, 'order_categories', reason, (all) => reorder(all, slugs)),
    ),
  ];
}
