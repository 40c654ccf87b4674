import type { QueryFilter } from 'mongoose';
import type { Job } from '../../../platform/async/jobs.ts';
import { SPORTS } from '../../../shared/markets/sports.ts';
import type { Deps } from '../../deps.ts';
import { openDueGames } from './opening.ts';
import { followOutages } from './outage.ts';
import { Poller } from './poller.ts';
import { voidOverdueGames } from './results.ts';
import type { GameRow } from './tables.ts';

/** Keeps games in step with the feed and the clock, one round at a time. */
export class SportsSync {
  private readonly pollers: Poller[];
  private stopping = new AbortController().signal;
  private lastRound: Promise<unknown> = Promise.resolve();

  constructor(private readonly deps: Deps) {
    const url = deps.settings.sportsFeedUrl;
    this.pollers = url === null ? [] : SPORTS.map((sport) => new Poller(deps, url, sport));
  }

  readonly job: Job = {
    name: 'sports',
    everyMs: 5_000,
    run: (stopping) => {
      this.stopping = stopping;
      return this.round((poller) => poller.pollIfDue(stopping));
    },
  };

  /** Reads everything now, whatever the back-off. */
  readFeed(): Promise<void> {
    return this.round((poller) => poller.poll(this.stopping, true));
  }

  async openGames(): Promise<void> {
    await openDueGames(this.deps, this.upToDate());
  }

  /** While a sport's feed fails, a line or a postponement may be days old: nothing acts on it. */
  private upToDate(): QueryFilter<GameRow> {
    const failing = this.pollers.filter((poller) => !poller.isCurrent);
    return { sport: { $nin: failing.map(({ sport }) => sport) } };
  }

  private round(poll: (poller: Poller) => Promise<void>): Promise<void> {
    const round = this.lastRound.then(async () => {
      await Promise.all(this.pollers.map(poll));
      if (this.stopping.aborted) return;
      await followOutages(this.deps);
      await voidOverdueGames(this.deps, this.upToDate());
      await this.openGames();
    });
    this.lastRound = round.catch(() => undefined);
    return round;
  }
}
