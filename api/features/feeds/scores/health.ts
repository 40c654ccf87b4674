import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';
import { SPORTS, type FeedState, type Sport } from '../../../shared/markets/sports.ts';
import { toIso, type Time } from '../../../shared/time.ts';
import type { FeedHealthView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';

const PROBLEMS_KEPT = 10;

export interface Attempt {
  state: FeedState;
  problems: string[];
  games: number;
}

interface HealthRow extends Attempt {
  _id: Sport;
  attemptedAt: Time;
  succeededAt?: Time;
}

const health = defineModel(
  'feed_health',
  new Schema<HealthRow>({
    _id: String,
    state: String,
    problems: [String],
    games: Number,
    attemptedAt: Number,
    succeededAt: Number,
  }),
);

export async function noteAttempt(
  { db, now }: Deps,
  sport: Sport,
  attempt: Attempt,
): Promise<void> {
  const { state, games } = attempt;
  const problems = [...new Set(attempt.problems)].slice(0, PROBLEMS_KEPT);
  const times = { attemptedAt: now(), ...(state === 'ok' && { succeededAt: now() }) };
  await health(db).updateOne(
    { _id: sport },
    { state, games, problems, ...times },
    { upsert: true },
  );
}

/** How the last attempt of any process went. */
export async function feedHealth({ db, settings }: Deps): Promise<FeedHealthView[]> {
  const isOff = settings.sportsFeedUrl === null;
  const rows = isOff ? [] : await health(db).find().lean();
  return SPORTS.map((sport) => {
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
