import type { Connection } from 'mongoose';
import { BY_HOLDER, findOutcome, holdings, requireMarket } from '../../../exchange/index.ts';
import { MAX_TOP_HOLDERS } from '../../../shared/community.ts';
import { accepted } from '../../../shared/errors.ts';
import type { Position } from '../../../shared/markets/trading.ts';
import { toDecimal } from '../../../shared/money.ts';
import type { TopHoldersView } from '../../../shared/views.ts';
import { publicProfiles, withPublicProfile } from '../../identity/index.ts';

/**
 * The index by holder names the market's holders, and only the rows of those who show their
 * positions are read. So a private one leaves no gap, and no trade has to keep an index by size.
 */
export async function topHolders(
  db: Connection,
  marketId: string,
  outcomeName: string | undefined,
): Promise<TopHoldersView> {
  const market = await requireMarket(db, marketId);
  const chosen = outcomeName === undefined ? 0 : accepted(findOutcome(market, outcomeName));
  const holders = await holdings.model(db).distinct('accountId', { marketId, status: 'active' });
  const shown = await withPublicProfile(db, holders);

  async function largest(outcome: number, position: Position): Promise<TopHoldersView['yes']> {
    const rows = await holdings
      .model(db)
      .find({ marketId, status: 'active', accountId: { $in: shown }, outcome, position })
      .hint(BY_HOLDER)
      .sort({ shares: -1, openedAt: 1 })
      .limit(MAX_TOP_HOLDERS)
      .lean();
    const people = await publicProfiles(
      db,
      rows.map(({ accountId }) => accountId),
    );
    return rows.flatMap(({ accountId, shares }) => {
      const person = people.get(accountId);
      return person ? { handle: person.handle, demo: person.demo, shares: toDecimal(shares) } : [];
    });
  }

  // Of two outcomes, No on one is held as Yes on the other.
  const against = market.prices.length === 2 ? largest(1 - chosen, 'yes') : largest(chosen, 'no');
  const [yes, no] = await Promise.all([largest(chosen, 'yes'), against]);
  return { yes, no };
}
