import type { Logger } from 'pino';
import { coalesceCalls } from '../platform/async/coalesce-calls.ts';
import { REAL_TIMING, type Timing } from '../platform/async/timing.ts';
import { NO_DOUBTS, type ClockDoubts } from '../platform/time/clock.ts';
import { accepted, type Refusal } from '../shared/errors.ts';
import type { Time } from '../shared/time.ts';
import { BatchFeed, type BatchListener } from './batch-feed.ts';
import type { WriterCache } from './cache.ts';
import { needsOf, type Command, type Needs, type Query } from './command.ts';
import type { Draft, LedgerView } from './draft.ts';
import type { Request } from './round.ts';
import type { LedgerStore } from './store.ts';
import { Writer } from './writer.ts';

/** The one way to change money. A refusal is thrown as a `HunchError`. */
export interface Ledger<
  N extends Needs = Needs,
  V extends LedgerView = LedgerView,
  D extends Draft = Draft,
> {
  /** Answers once the command's batch is durable. */
  submit: <Answer>(command: Command<Answer, N, D>) => Promise<Answer>;
  /** Reads the writer's own state, never one that is stale or uncommitted. */
  read: <Answer>(query: Query<Answer, N, V>) => Promise<Answer>;
  /** Hears of every batch, from any process, once and in order. Returns the way to stop. */
  onBatch: (listener: BatchListener) => () => void;
  /** Waits until the listeners have heard of a durable batch. Gives the last that they heard of. */
  hearOf: (seq: number) => Promise<number>;
  /** The same, for all that any process had acknowledged. */
  caughtUp: () => Promise<number>;
  isBusy: () => boolean;
  close: () => Promise<void>;
}

export async function openLedger<N extends Needs, D extends Draft>(
  store: LedgerStore,
  cache: WriterCache<N, D>,
  log: Logger,
  now: () => Time,
  timing: Timing = REAL_TIMING,
  doubts: () => ClockDoubts = () => NO_DOUBTS,
): Promise<Ledger<N, D, D>> {
  const head = await store.durableHead();
  const feed = new BatchFeed(store, log, timing, head.seq);
  const writer = new Writer({ store, feed, log, now, doubts, timing }, cache, head);
  const stopWatching = store.watch(() => feed.refresh());

  async function ask<Answer>(work: Request<N, D>['work'], needs: N): Promise<Answer> {
    const answer = await new Promise((resolve, reject) => {
      writer.enqueue({ work, needs, askedAt: timing.elapsed(), resolve, reject });
    });
    return accepted(answer as Answer | Refusal);
  }

  async function hearOf(seq: number): Promise<number> {
    // It may be this process's own batch, whose confirmation has arrived and is yet to be read.
    if (feed.seq < seq) await timing.nextTurn();
    if (feed.seq < seq) await feed.catchUp();
    return feed.seq;
  }

  // One look at the head serves all the readers who are waiting.
  const caughtUp = coalesceCalls(
    async () => hearOf((await store.durableHead()).seq),
    timing.nextTurn,
  );

  return {
    hearOf,
    caughtUp,
    isBusy: () => writer.isBusy(),
    submit: (command) => ask(command, needsOf(command)),
    read: (query) => ask(query, query.needs),
    onBatch: (listener) => feed.subscribe(listener),
    async close() {
      await writer.close();
      await stopWatching();
      await feed.close();
    },
  };
}
