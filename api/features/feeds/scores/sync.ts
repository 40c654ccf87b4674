import type { QueryFilter } from 'mongoose';
import type { Job } from '../../../platform/async/jobs.ts';
import type { Sport } from '../../../shared/markets/sports.ts';
import type { Deps } from '../../deps.ts';
import { CRESTS_JOB } from './crests/job.ts';
import { openDueGames } from './opening.ts';
import { followOutages } from './outage.ts';
import { awaitingNews, Poller } from './poller.ts';
import { voidOverdueGames } from './results.ts';
import { games, type GameRow } from './tables.ts';

/** Keeps games in step with the feed and the clock, one round at a time. */
export class SportsSync {
  private pollers: Poller[] = [];
  private stopping = new AbortController().signal;
  private lastRound: Promise<unknown> = Promise.resolve();

  constructor(private readonly deps: Deps) {}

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
    if ((await openDueGames(this.deps, this.upToDate())) > 0) this.deps.wake(CRESTS_JOB);
  }

  /** A league that the host has dropped is still read until its markets have their results. */
  private async choosePollers(): Promise<void> {
    const { db, now, settings } = this.deps;
    const url = settings.sportsFeedUrl;
    if (url === null) return;
    const unsettled: Sport[] = await games.model(db).distinct('sport', awaitingNews(now()));
    this.pollers = [...new Set([...settings.leagues, ...unsettled])].map(
      (sport) =>
        this.pollers.find((each) => each.sport === sport) ?? new Poller(this.deps, url, sport),
    );
  }

  /** While a sport's feed fails, a line or a postponement may be days old: nothing acts on it. */
  private upToDate(): QueryFilter<GameRow> {
    const failing = this.pollers.filter((poller) => !poller.isCurrent);
    return { sport: { $nin: failing.map(({ sport }) => sport) } };
  }

  private round(poll: (poller: Poller) => Promise<void>): Promise<void> {
    const round = this.lastRound.then(async () => {
      await this.choosePollers();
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
