import type { Timing } from '../../platform/async/timing.ts';
import type { Scene } from './scene.ts';

const never = (): Promise<never> => new Promise(() => undefined);

/** One run of a server. Once it is killed, nothing that it waits for ever comes. */
export class Life implements Timing {
  alive = true;

  constructor(private readonly scene: Scene) {}

  /** What it has already sent still arrives. */
  call<T>(send: () => Promise<T>): Promise<T> {
    if (!this.alive) return never();
    return send().finally(() => (this.alive ? undefined : never()));
  }

  elapsed(): number {
    return this.scene.clock.elapsed;
  }

  sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        signal?.removeEventListener('abort', wake);
        if (this.alive) resolve();
      };
      signal?.addEventListener('abort', wake);
      this.scene.clock.after(signal?.aborted ? 0 : milliseconds, wake);
    });
  }

  nextTurn(): Promise<void> {
    return this.sleep(0);
  }

  randomInt(below: number): number {
    return this.scene.chance.below(below);
  }
}
