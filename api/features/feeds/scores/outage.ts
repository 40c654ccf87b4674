// With no news for an hour the line may have moved, so a sport's games pause until there is some.
import { transitions, type ExchangeCommand } from '../../../exchange/index.ts';
import { rowKey } from '../../../ledger/index.ts';
import { HOUR } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { marketIdFor } from './games.ts';
import { feedHealthRows, games } from './tables.ts';

const PAUSE_AFTER = HOUR;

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
  const toPause = await games.model(db).distinct('_id', {
    status: 'scheduled',
    kickoff: { $gt: now() },
    sport: { $in: silent },
    source: 'feed',
    marketId: { $ne: null },
    paused: { $ne: true },
  });
  const toResume = await games.model(db).distinct('_id', { paused: true, sport: { $nin: silent } });
  await Promise.all([
    ...toPause.map((id) => ledger.submit(setPaused(id, true))),
    ...toResume.map((id) => ledger.submit(setPaused(id, false))),
  ]);
}
