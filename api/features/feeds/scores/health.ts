import type { Sport } from '../../../shared/markets/sports.ts';
import { toIso } from '../../../shared/time.ts';
import type { FeedHealthView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { feedHealthRows, type FetchAttempt } from './tables.ts';

const PROBLEMS_KEPT = 10;

export async function noteAttempt(
  { db, now }: Deps,
  sport: Sport,
  attempt: FetchAttempt,
): Promise<void> {
  const { state, games } = attempt;
  const problems = [...new Set(attempt.problems)].slice(0, PROBLEMS_KEPT);
  const times = { attemptedAt: now(), ...(state === 'ok' && { succeededAt: now() }) };
  await feedHealthRows(db).updateOne(
    { _id: sport },
    { state, games, problems, ...times },
    { upsert: true },
  );
}

/** How the last attempt of any process went. */
export async function feedHealth({ db, settings }: Deps): Promise<FeedHealthView[]> {
  const isOff = settings.sportsFeedUrl === null;
  const rows = isOff ? [] : await feedHealthRows(db).find().lean();
  return settings.leagues.map((sport) => {
    const row = rows.find(({ _id }) => _id === sport);
    return {
      sport,
      state: row?.state ?? (isOff ? 'off' : 'unread'),
      problems: row?.problems ?? [],
      games: row?.games ?? 0,
      attemptedAt: row ? toIso(row.attemptedAt) : null,
      succeededAt: row?.succeededAt ? toIso(row.succeededAt) : null,
    };
  });
}
