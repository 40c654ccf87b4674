import type { Logger } from 'pino';
import type { Timing } from '../platform/async/timing.ts';
import type { ClockDoubts } from '../platform/time/clock.ts';
import { HunchError } from '../shared/errors.ts';
import type { Time } from '../shared/time.ts';
import type { BatchFeed } from './batch-feed.ts';
import { batchAfter, type Batch, type Head } from './batch.ts';
import type { WriterCache } from './cache.ts';
import type { Needs } from './command.ts';
import type { Draft } from './draft.ts';
import { decideRound, type Request, type Round } from './round.ts';
import type { LedgerStore } from './store.ts';

export const MAX_QUEUE = 5_000;
/** From here on, what can wait is turned away, which leaves room for what cannot. */
export const BUSY_QUEUE = 2_000;
/** A shorter queue counts as busy once its oldest has waited: then it is a backlog, not a burst. */
export const SLOW_QUEUE = { length: 250, waitMs: 250 };
const MAX_BATCH_REQUESTS = 500;
const SPLIT_FROM = 48;
const GIVE_UP_AFTER_MS = 15_000;
const MAX_BACKOFF_MS = 100;
/** How often to look, a millisecond apart, for a batch that is committed but not yet durable. */
const MAX_LOOKS = 20;

export interface WriterParts {
  store: LedgerStore;
  feed: BatchFeed;
  log: Logger;
  now: () => Time;
  doubts: () => ClockDoubts;
  timing: Timing;
}

/**
 * Callers who are all answered together all call again together, and then this process and the
 * database are idle by turns. Leaving half for the next batch keeps both at work.
 */
function nextBatchSize(waiting: number): number {
  const half = Math.ceil(waiting / 2);
  return waiting < SPLIT_FROM ? waiting : Math.min(half, MAX_BATCH_REQUESTS);
}

function unavailable(message: string, cause?: unknown): HunchError {
  return new HunchError('unavailable', message, { retryAfterSeconds: 1, cause });
}

function unconfirmed(cause?: unknown): HunchError {
  return unavailable('The server could not confirm this request. Sending it again is safe.', cause);
}

async function reach<T>(reading: Promise<T>): Promise<T> {
  try {
    return await reading;
  } catch (error) {
    throw unconfirmed(error);
  }
}

/**
 * Takes all that is waiting, decides it in memory and commits it as one batch. Nobody is answered
 * before the store has confirmed that the head was still the one that the decisions stood on.
 */
export class Writer<N extends Needs, D extends Draft> {
  private readonly queue: Request<N, D>[] = [];
  private draining: Promise<void> | undefined;
  private closed = false;
  private behind = false;
  /** While a round has the cache's markets, the batches that are heard wait here. */
  private heardInRound: Batch[] | undefined;
  /** A commit of ours may yet land, until some other batch has taken its place. */
  private inDoubt = false;

  constructor(
    private readonly parts: WriterParts,
    private readonly cache: WriterCache<N, D>,
    private head: Head,
  ) {
    parts.feed.subscribe((batch) => {
      if (this.heardInRound) this.heardInRound.push(batch);
      else this.follow(batch);
    });
  }

  isBusy(): boolean {
    const { length, 0: oldest } = this.queue;
    if (!oldest || length < SLOW_QUEUE.length) return false;
    return length >= BUSY_QUEUE || this.parts.timing.elapsed() - oldest.askedAt > SLOW_QUEUE.waitMs;
  }

  enqueue(request: Request<N, D>): void {
    if (this.closed) throw unavailable('The server is shutting down. Please try again shortly.');
    if (this.queue.length >= MAX_QUEUE) throw unavailable('The server is busy. Please try again.');
    this.queue.push(request);
    this.draining ??= this.drain();
  }

  /** Finishes what was accepted. */
  async close(): Promise<void> {
    this.closed = true;
    await this.draining;
  }

  private async drain(): Promise<void> {
    // Lets the requests that have already arrived join the first batch.
    await this.parts.timing.nextTurn();
    while (this.queue.length > 0) {
      await this.answer(this.queue.splice(0, nextBatchSize(this.queue.length)));
    }
    this.draining = undefined;
  }

  private async answer(requests: Request<N, D>[]): Promise<void> {
    try {
      const { answers, leftOver } = await this.commitWithRetries(requests);
      this.queue.unshift(...leftOver);
      for (const [request, answer] of answers) request.resolve(answer);
    } catch (error) {
      const isOutage = error instanceof HunchError && error.code === 'unavailable';
      if (isOutage || requests.length === 1) {
        for (const request of requests) request.reject(error);
        return;
      }
      // A bug in one command must not fail the others: halve the batch until it stands alone.
      const half = Math.ceil(requests.length / 2);
      this.queue.unshift(...requests.slice(half));
      await this.answer(requests.slice(0, half));
    }
  }

  private async commitWithRetries(requests: Request<N, D>[]): Promise<Round<Request<N, D>>> {
    const { store, timing } = this.parts;
    const onlyLook = requests.every(({ work }) => 'look' in work);
    const deadline = timing.elapsed() + GIVE_UP_AFTER_MS;
    for (let attempt = 1; !store.isDown() && timing.elapsed() < deadline; attempt += 1) {
      const round = await (onlyLook
        ? this.attempt(requests, 0)
        : store.withLease((latestSeq) => this.attempt(requests, latestSeq)));
      if (round) return round;
      this.behind = true;
      await timing.sleep(timing.randomInt(Math.min(2 ** attempt, MAX_BACKOFF_MS)));
    }
    throw unconfirmed();
  }

  private async attempt(
    requests: Request<N, D>[],
    latestSeq: number,
  ): Promise<Round<Request<N, D>> | undefined> {
    await this.catchUp(latestSeq);
    const heard: Batch[] = (this.heardInRound = []);
    try {
      return await this.tryToCommit(requests);
    } finally {
      this.heardInRound = undefined;
      for (const batch of heard) this.follow(batch);
    }
  }

  private async tryToCommit(requests: Request<N, D>[]): Promise<Round<Request<N, D>> | undefined> {
    const { store, feed, now, doubts } = this.parts;
    const primaryEpoch = store.primaryEpoch();
    const checkout = await reach(this.cache.load(requests.map(({ needs }) => needs)));
    let round: Round<Request<N, D>>;
    try {
      round = decideRound(requests, checkout.draft(this.head.seq + 1, now(), doubts()));
    } catch (error) {
      // State loaded while another process wrote can be torn, which is no bug.
      if (await this.headIsCurrent(primaryEpoch)) throw error;
      return undefined;
    }

    const { entries, changes } = round.content;
    const mustWrite = entries.length > 0 || changes.length > 0 || this.inDoubt;
    const batch = mustWrite ? batchAfter(this.head, round.content) : undefined;
    if (!(await (batch ? this.commit(batch, primaryEpoch) : this.headIsCurrent(primaryEpoch))))
      return undefined;

    checkout.keep(batch);
    if (batch) feed.offer(batch);
    return round;
  }

  private async commit(batch: Batch, primaryEpoch: number): Promise<boolean> {
    const result = await this.parts.store.commit(batch, primaryEpoch);
    if (result === 'committed') this.moveTo(batch);
    if (result === 'unknown') {
      this.parts.log.warn({ seq: batch.seq }, 'The result of a commit is unknown');
      this.inDoubt = true;
    }
    return result === 'committed';
  }

  private async headIsCurrent(primaryEpoch: number): Promise<boolean> {
    const { store } = this.parts;
    return (
      (await reach(store.latestHead())).hash === this.head.hash &&
      store.primaryEpoch() === primaryEpoch
    );
  }

  private async catchUp(latestSeq: number): Promise<void> {
    const { feed, timing } = this.parts;
    for (let look = 0; look < MAX_LOOKS && (this.behind || this.head.seq < latestSeq); look += 1) {
      if (look > 0) await timing.sleep(1);
      await reach(feed.catchUp());
      this.behind = false;
    }
  }

  private follow(batch: Batch): void {
    if (batch.seq <= this.head.seq) return;
    try {
      this.cache.follow(batch);
    } catch (error) {
      this.parts.log.error(
        { err: error, seq: batch.seq },
        'A batch did not fit what was in memory',
      );
      this.cache.clear();
    }
    this.moveTo(batch);
  }

  private moveTo({ seq, hash }: Head): void {
    this.head = { seq, hash };
    this.inDoubt = false;
  }
}
