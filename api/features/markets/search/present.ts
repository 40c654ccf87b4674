import { markets } from '../../../exchange/index.ts';
import type { MarketView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { presentMarkets } from '../present.ts';

/** Reads only the rows that will be shown, and keeps their order. */
export async function presentFound(deps: Deps, ids: string[]): Promise<MarketView[]> {
  if (ids.length === 0) return [];
  const rows = await markets
    .model(deps.db)
    .find({ _id: { $in: ids } })
    .lean();
  return presentMarkets(
    deps,
    rows.sort((a, b) => ids.indexOf(a._id) - ids.indexOf(b._id)),
  );
}
