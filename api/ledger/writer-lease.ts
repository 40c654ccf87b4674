// Left to race, the busier of two writers would always win, and the other would decide the same
// commands again and again. So writers that have met hold a lease for each commit.
// Safety never rests on this.
import { setTimeout as sleep } from 'node:timers/promises';
import type { mongo } from 'mongoose';
import type { HeadDocument } from './mongo-writes.ts';

/** A writer that has met no other for this long stops asking for the lease. */
const CONTENTION_MS = 2_000;
/** A lease that lasts longer is taken away: its writer may have died. */
const MAX_LEASE_MS = 500;
const POLL_MS = 3;

/** A lease need not survive a crash. The time limit is for a head that a dead commit has locked. */
const QUICKLY = { writeConcern: { w: 1, j: false }, maxTimeMS: MAX_LEASE_MS };

export class WriterLease {
  private contendedUntil = 0;
  private lastCommit = { seq: 0, at: 0 };
  private holding = false;

  constructor(
    private readonly ledgerHead: mongo.Collection<HeadDocument>,
    private readonly writer: string,
  ) {}

  /** The commit has ended the lease. */
  committed(seq: number): void {
    this.holding = false;
    this.lastCommit = { seq, at: performance.now() };
  }

  noteContention(): void {
    this.contendedUntil = performance.now() + CONTENTION_MS;
  }

  /** Gives `work` the number of the newest batch, or 0 if no lease was needed or to be had. */
  async during<T>(work: (latestSeq: number) => Promise<T>): Promise<T> {
    if (performance.now() > this.contendedUntil) return work(0);
    try {
      return await work(await this.acquire().catch(() => 0));
    } finally {
      if (this.holding) await this.release();
    }
  }

  private async acquire(): Promise<number> {
    // Long enough for one who is waiting to look again.
    const courtesy = this.lastCommit.at + POLL_MS - performance.now();
    if (courtesy > 0) await sleep(courtesy);

    const patience = performance.now() + MAX_LEASE_MS;
    for (;;) {
      const free = performance.now() < patience && { turn: { $in: [null, this.writer] } };
      const mine = { $set: { turn: this.writer } };
      const head = await this.ledgerHead.findOneAndUpdate({ _id: 'head', ...free }, mine, QUICKLY);
      if (head?.seq !== this.lastCommit.seq) this.noteContention();
      this.holding = head !== null;
      if (head || !free) return head?.seq ?? 0;
      await sleep(POLL_MS);
    }
  }

  private async release(): Promise<void> {
    this.holding = false;
    await this.ledgerHead
      .updateOne({ _id: 'head', turn: this.writer }, { $set: { turn: null } }, QUICKLY)
      .catch(() => undefined);
  }
}
