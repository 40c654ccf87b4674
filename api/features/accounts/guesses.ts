import { RateLimiterMemory } from 'rate-limiter-flexible';
import { tooMany } from '../../http/rate-limits.ts';

const WINDOW_SECONDS = 15 * 60;
export const MAX_GUESSES_FROM_ONE_SOURCE = 10;
/** Higher, so that a stranger at one address cannot lock the owner out. */
export const MAX_GUESSES_IN_ALL = 50;

/** Counts wrong passwords, in this process's memory. Right ones cost nothing. */
export class GuessLimit {
  readonly #bySource = new RateLimiterMemory({
    points: MAX_GUESSES_FROM_ONE_SOURCE,
    duration: WINDOW_SECONDS,
  });
  readonly #inAll = new RateLimiterMemory({ points: MAX_GUESSES_IN_ALL, duration: WINDOW_SECONDS });
  readonly #lastInLine = new Map<string, Promise<unknown>>();

  /** Attempts on one account take turns, or a burst would all pass before the first was counted. */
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
    const tallies = [
      { limiter: this.#bySource, key: `${account} ${source}` },
      { limiter: this.#inAll, key: account },
    ];
    for (const { limiter, key } of tallies) {
      const used = await limiter.get(key);
      if (used?.remainingPoints === 0) throw tooMany('wrong passwords', used);
    }
    if (await isRight()) return true;
    await Promise.all(tallies.map(({ limiter, key }) => limiter.penalty(key)));
    return false;
  }
}
