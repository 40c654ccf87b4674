// A replica set as its clients see it: a commit shows before it is durable, and a failover may
// take it back.
import type { Batch } from '../../ledger/batch.ts';
import type { CommitResult } from '../../ledger/store.ts';
import type { Scene } from './scene.ts';
import { Tables, type Write } from './tables.ts';

const KNOWN_DOWN_AFTER_MS = 500;
const SELECTION_TIMEOUT_MS = 5_000;

export class DatabaseError extends Error {}

export class Database {
  readonly tables = new Tables();
  readonly watchers = new Set<() => void>();
  primaryEpoch = 0;
  private outage = { from: 0, until: 0 };

  constructor(
    private readonly scene: Scene,
    private readonly check: (batch: Batch, writes: Write[]) => void,
  ) {}

  get isDown(): boolean {
    const { elapsed } = this.scene.clock;
    return elapsed >= this.outage.from + KNOWN_DOWN_AFTER_MS && elapsed < this.outage.until;
  }

  failOver(downMs: number, takeBack = this.scene.chance.of(0.5)): void {
    const { elapsed } = this.scene.clock;
    this.primaryEpoch += 1;
    this.outage = { from: elapsed, until: elapsed + downMs };
    if (takeBack) this.tables.takeBackUndurable();
    else this.replicate();
  }

  /** Any call but a commit. One that fails may have had its effect. */
  async ask<T>(work: () => T): Promise<T> {
    await this.reachPrimary();
    const result = work();
    if (this.scene.strikes('failed database call')) throw new DatabaseError();
    return result;
  }

  async commit(batch: Batch, primaryEpoch: number): Promise<CommitResult> {
    const { scene } = this;
    const { chance, clock } = scene;
    await this.reachPrimary().catch(() => (primaryEpoch = NaN));
    if (scene.strikes('failed commit')) return chance.pick(['conflict', 'unknown']);
    if (scene.strikes('commit that landed late')) {
      clock.after(
        chance.between(1, 200),
        () => this.apply(batch, primaryEpoch) && this.replicate(),
      );
      return 'unknown';
    }
    if (!this.apply(batch, primaryEpoch)) return 'conflict';
    if (scene.strikes('commit taken back by a failover')) {
      clock.after(chance.between(1, 60), () => this.failOver(chance.below(20), true));
      return 'unknown';
    }

    const applied = this.primaryEpoch;
    await clock.sleep(chance.between(1, 8));
    if (this.primaryEpoch !== applied) return 'unknown';
    this.replicate(batch.seq);
    return scene.strikes('commit that landed but reported failure') ? 'unknown' : 'committed';
  }

  /** As the driver does, it waits a while for a new primary. */
  private async reachPrimary(): Promise<void> {
    const { chance, clock } = this.scene;
    await clock.sleep(chance.of(0.03) ? chance.below(80) : chance.below(4));
    const wait = this.outage.until - clock.elapsed;
    if (wait > 0) await clock.sleep(Math.min(wait, SELECTION_TIMEOUT_MS));
    if (this.outage.until > clock.elapsed) throw new DatabaseError();
  }

  private apply(batch: Batch, primaryEpoch: number): boolean {
    if (primaryEpoch !== this.primaryEpoch || batch.previousHash !== this.tables.headAt().hash)
      return false;
    this.check(batch, this.tables.apply(batch));
    return true;
  }

  private replicate(seq?: number): void {
    this.tables.makeDurable(seq);
    for (const watcher of this.watchers) watcher();
  }
}
