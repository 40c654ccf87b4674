// A game pauses while its line may be stale: after an hour with no news of its sport, or once the
// bookmaker has withdrawn it, as they do on news of an injury.
import type { QueryFilter } from 'mongoose';
import { transitions, type ExchangeCommand } from '../../../exchange/index.ts';
import { rowKey } from '../../../ledger/index.ts';
import { HOUR } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { marketIdFor } from './games.ts';
import { feedHealthRows, games, type GameRow } from './tables.ts';

const PAUSE_AFTER = HOUR;

/** Every game loses its line once it begins or is void, and a pause would then hold up its result. */
const AWAITING_NEW_LINE: QueryFilter<GameRow> = {
  feedLine: 'withdrawn',
  status: 'scheduled',
  started: false,
  $expr: { $lte: ['$kickoff', '$playBy'] },
};

function setPaused(gameId: string, paused: boolean): ExchangeCommand<null> {
  const marketId = marketIdFor(gameId);
  return {
    kind: paused ? 'pause_game' : 'resume_game',
    needs: { markets: [marketId], rows: [rowKey(games, gameId)] },
    decide(draft) {
      const market = draft.market(marketId);
      if (!market || (draft.get(games, gameId)?.paused ?? false) === paused) return null;
      draft.update(games, gameId, { paused });
      if (!paused) transitions.resumeAfterFeed(market);
      else if (market.isTrading()) transitions.pauseForFeed(market);
      return null;
    },
  };
}

/** Goes by the attempts of all processes, so that one with a bad connection pauses nothing. */
export async function followOutages({ db, ledger, now, settings }: Deps): Promise<void> {
  const health = settings.sportsFeedUrl === null ? [] : await feedHealthRows(db).find().lean();
  const silent = health
    .filter(({ state, succeededAt = 0 }) => state !== 'ok' && succeededAt + PAUSE_AFTER <= now())
    .map(({ _id }) => _id);
  const stale = [{ sport: { $in: silent } }, AWAITING_NEW_LINE];
  const toPause = await games.model(db).distinct('_id', {
    status: 'scheduled',
    kickoff: { $gt: now() },
    $or: stale,
    source: 'feed',
    marketId: { $ne: null },
    paused: { $ne: true },
  });
  const toResume = await games.model(db).distinct('_id', { paused: true, $nor: stale });
  await Promise.all([
    ...toPause.map((id) => ledger.submit(setPaused(id, true))),
    ...toResume.map((id) => ledger.submit(setPaused(id, false))),
  ]);
}
