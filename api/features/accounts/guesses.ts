import type { Connection } from 'mongoose';
import { tooMany } from '../../http/rate-limits.ts';
import { addToCount, readCount } from '../../http/shared-counts.ts';
import { derivedId } from '../../platform/ids.ts';
import { MINUTE } from '../../shared/durations.ts';

const WINDOW_MS = 15 * MINUTE;
export const MAX_GUESSES_FROM_ONE_SOURCE = 10;
/** Higher, so that a stranger at one address cannot lock the owner out. */
export const MAX_GUESSES_IN_ALL = 50;

/** Counts wrong passwords, for all processes together. Right ones cost nothing. */
export class GuessLimit {
  readonly #lastInLine = new Map<string, Promise<unknown>>();

  constructor(
    private readonly db: Connection,
    private readonly now: () => number,
  ) {}

  /**
   * Attempts on one account take turns, or a burst would all pass before the first was counted.
   * So each further process can add one guess at most.
   */
  async attempt(
    account: string,
    source: string,
    isRight: () => Promise<boolean>,
  ): Promise<boolean> {
    const run = (): Promise<boolean> => this.#count(account, source, isRight);
    const turn = this.#lastInLine.get(account)?.then(run, run) ?? run();
    this.#lastInLine.set(account, turn);
    try {
      return await turn;
    } finally {
      if (this.#lastInLine.get(account) === turn) this.#lastInLine.delete(account);
    }
  }

  async #count(account: string, source: string, isRight: () => Promise<boolean>): Promise<boolean> {
    // Digests, because what is typed as an address is now and then a password.
    const tallies = [
      { most: MAX_GUESSES_FROM_ONE_SOURCE, key: `guesses ${derivedId(account, source)}` },
      { most: MAX_GUESSES_IN_ALL, key: `guesses ${derivedId(account)}` },
    ];
    const now = this.now();
    for (const { most, key } of tallies) {
      const count = await readCount(this.db, key, now);
      if (count && count.used >= most) {
        throw tooMany('wrong passwords', { msBeforeNext: count.endsAt - now });
      }
    }
    if (await isRight()) return true;
    const guess = { used: 1, endsAt: now + WINDOW_MS };
    await Promise.all(tallies.map(({ key }) => addToCount(this.db, key, guess, now)));
    return false;
  }
}
