import type { Connection } from 'mongoose';
import { sharedCounter } from '../../../http/counters.ts';
import { tooMany } from '../../../http/rate-limits.ts';
import { keyedMutex, type KeyedMutex } from '../../../platform/async/keyed-mutex.ts';
import { derivedId } from '../../../platform/ids.ts';
import { memoizePer } from '../../../platform/memoize.ts';
import type { Deps } from '../../deps.ts';

const WINDOW_SECONDS = 15 * 60;
export const MAX_GUESSES_FROM_ONE_SOURCE = 10;
/** Higher, so that a stranger at one address cannot lock the owner out. */
export const MAX_GUESSES_IN_ALL = 50;

export type GuessDeps = Pick<Deps, 'db' | 'settings'>;

interface Guess {
  account: string;
  source: string;
  isRight: () => Promise<boolean>;
}

const mutexFor = memoizePer<Connection, KeyedMutex>(keyedMutex);

/** Counts wrong passwords, for all processes together. Right ones cost nothing. */
async function countIfWrong(
  deps: GuessDeps,
  { account, source, isRight }: Guess,
): Promise<boolean> {
  // Digests, because what is typed as an address is now and then a password.
  const limits = [
    { calls: MAX_GUESSES_FROM_ONE_SOURCE, key: derivedId(account, source) },
    { calls: MAX_GUESSES_IN_ALL, key: derivedId(account) },
  ].map(({ calls, key }) => ({
    key,
    counter: sharedCounter(deps.db, 'guesses', { calls, seconds: WINDOW_SECONDS }),
  }));
  for (const { counter, key } of limits) {
    const count = await counter.get(key);
    if (count?.remainingPoints === 0) throw tooMany('wrong passwords', count);
  }
  if (await isRight()) return true;
  await Promise.all(limits.map(({ counter, key }) => counter.penalty(key)));
  return false;
}

/**
 * Guesses at one account take turns, or a burst would all pass before the first was counted.
 * So each further process can add one guess at most.
 */
export function tryGuess(deps: GuessDeps, guess: Guess): Promise<boolean> {
  if (!deps.settings.rateLimits) return guess.isRight();
  return mutexFor(deps.db)(guess.account, () => countIfWrong(deps, guess));
}
