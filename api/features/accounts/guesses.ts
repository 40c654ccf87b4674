import type { Connection } from 'mongoose';
import { tooMany } from '../../http/rate-limits.ts';
import { addToCount, readCount } from '../../http/shared-counts.ts';
import { derivedId } from '../../platform/ids.ts';
import { oncePer } from '../../platform/once-per.ts';
import { oneAtATime, type Turns } from '../../platform/one-at-a-time.ts';
import { MINUTE } from '../../shared/durations.ts';
import type { Deps } from '../deps.ts';

const WINDOW_MS = 15 * MINUTE;
export const MAX_GUESSES_FROM_ONE_SOURCE = 10;
/** Higher, so that a stranger at one address cannot lock the owner out. */
export const MAX_GUESSES_IN_ALL = 50;

export type GuessDeps = Pick<Deps, 'db' | 'settings' | 'now'>;

interface Guess {
  account: string;
  source: string;
  isRight: () => Promise<boolean>;
}

const turnsAt = oncePer<Connection, Turns>(oneAtATime);

/** Counts wrong passwords, for all processes together. Right ones cost nothing. */
async function countIfWrong(
  deps: GuessDeps,
  { account, source, isRight }: Guess,
): Promise<boolean> {
  // Digests, because what is typed as an address is now and then a password.
  const tallies = [
    { most: MAX_GUESSES_FROM_ONE_SOURCE, key: `guesses ${derivedId(account, source)}` },
    { most: MAX_GUESSES_IN_ALL, key: `guesses ${derivedId(account)}` },
  ];
  const now = deps.now();
  for (const { most, key } of tallies) {
    const count = await readCount(deps.db, key, now);
    if (count && count.used >= most) {
      throw tooMany('wrong passwords', { msBeforeNext: count.endsAt - now });
    }
  }
  if (await isRight()) return true;
  const wrong = { used: 1, endsAt: now + WINDOW_MS };
  await Promise.all(tallies.map(({ key }) => addToCount(deps.db, key, wrong, now)));
  return false;
}

/**
 * Guesses at one account take turns, or a burst would all pass before the first was counted.
 * So each further process can add one guess at most.
 */
export function tryGuess(deps: GuessDeps, guess: Guess): Promise<boolean> {
  if (!deps.settings.rateLimits) return guess.isRight();
  return turnsAt(deps.db)(guess.account, () => countIfWrong(deps, guess));
}
