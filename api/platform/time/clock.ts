import { MINUTE } from '../../shared/time.ts';

/** A wall clock that moves this far against the monotonic one, between two readings, has jumped. */
const JUMP_MS = 2_000;
/** How long a jump must last before Hunch goes by it. */
const SETTLE_MS = 2 * MINUTE;
/** A shorter absence, such as a restart or a failover, extends no window. */
export const SHORTEST_DOWNTIME_MS = 30_000;

export interface ClockOptions {
  /** A clock that is believed whatever it does. Time that it skips is time in which Hunch was up. */
  now?: (() => number) | undefined;
  /** Let a test move the machine's two clocks apart. */
  wallClock?: () => number;
  monotonicClock?: () => number;
}

/** What a process cannot vouch for about the present time. */
export interface ClockDoubts {
  /** How far the wall clock has jumped ahead of `now`. If it is right, it is that much later. */
  leadMs: number;
  /** Since when Hunch may have been down, if that is not in the ledger yet. */
  downSince: number | null;
}

export const NO_DOUBTS: ClockDoubts = { leadMs: 0, downSince: null };

/** The wall clock without its jumps: through one, the time goes on by the monotonic clock. */
export class Clock {
  readonly wall: () => number;
  /** False for a clock that was handed in, which nothing outside could confirm. */
  readonly isReal: boolean;
  private readonly monotonic: () => number;
  private readonly elapsed: () => number;
  /** The time less the monotonic clock. */
  private offset: number;
  private jump: { byMs: number; seenAt: number } | undefined;
  /** Unset in a process that serves nobody, such as a command. */
  private lastUp: { at: number; elapsed: number } | undefined;

  constructor({ now, wallClock, monotonicClock }: ClockOptions = {}) {
    this.isReal = now === undefined;
    this.wall = wallClock ?? now ?? Date.now;
    this.elapsed = monotonicClock ?? ((): number => performance.now());
    this.monotonic = now ?? this.elapsed;
    this.offset = this.wall() - this.monotonic();
  }

  readonly now = (): number => {
    const [wall, monotonic] = [this.wall(), this.monotonic()];
    const byMs = wall - monotonic - this.offset;
    if (Math.abs(byMs) <= JUMP_MS) {
      this.offset += byMs;
      this.jump = undefined;
      return wall;
    }
    if (!this.jump || Math.abs(byMs - this.jump.byMs) > JUMP_MS) {
      this.jump = { byMs, seenAt: monotonic };
    }
    return Math.round(monotonic + this.offset);
  };

  readonly doubts = (): ClockDoubts => {
    const { lastUp } = this;
    const wasAway = lastUp && this.elapsed() - lastUp.elapsed > SHORTEST_DOWNTIME_MS;
    return { leadMs: Math.max(this.jump?.byMs ?? 0, 0), downSince: wasAway ? lastUp.at : null };
  };

  /** The size of a jump that has lasted long enough to be believed. */
  settledJump(): number | undefined {
    this.now();
    const { jump } = this;
    return jump && this.monotonic() - jump.seenAt >= SETTLE_MS ? jump.byMs : undefined;
  }

  /** Goes by a jump from here on. Nobody could act in the time that it skips. */
  acceptJump(byMs: number): void {
    if (Math.abs(byMs) > SHORTEST_DOWNTIME_MS) this.assumeDownSince(this.now());
    this.offset += byMs;
  }

  /** For before anything has gone by this clock. */
  resetToWall(): void {
    this.offset = this.wall() - this.monotonic();
  }

  /** Makes the jump last its time again. */
  rejectJump(): void {
    this.jump = undefined;
  }

  assumeDownSince(at: number): void {
    this.lastUp = { at, elapsed: -Infinity };
  }

  /** Vouches for the moment of the call, once `store` has recorded it. */
  async markUp(store: (at: number) => Promise<void>): Promise<void> {
    const moment = { at: this.now(), elapsed: this.elapsed() };
    const { lastUp } = this;
    await store(moment.at);
    // A jump that was accepted meanwhile is downtime that has yet to be recorded.
    if (this.lastUp === lastUp) this.lastUp = moment;
  }
}
