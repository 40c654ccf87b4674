// What the nodes behind the URL have lost of the chain's history.
import type { Cluster } from './cluster.ts';
import type { Scene } from './scene.ts';

interface Hole {
  from: number;
  to: number;
}

export class HistoryFaults {
  /** The oldest slot of which there is a record. */
  start = 0;
  private holes: Hole[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly cluster: Cluster,
  ) {}

  has(slot: number): boolean {
    return slot >= this.start && !this.holes.some(({ from, to }) => from <= slot && slot <= to);
  }

  /** As when a node restarts from a newer snapshot. It may be filled in later. */
  openHole(): void {
    const { chance } = this.scene;
    const from = this.cluster.tip - chance.below(10);
    this.lose({ from, to: from + chance.between(5, 40) });
  }

  lose(hole: Hole): void {
    const { chance, clock } = this.scene;
    this.holes.push(hole);
    clock.after(chance.between(10_000, 90_000), () => {
      this.holes = this.holes.filter((other) => other !== hole);
    });
  }

  prune(): void {
    this.start = Math.max(this.start, this.cluster.tip - this.scene.chance.between(10, 100));
  }

  /** The host turns to a node that has it all. */
  heal(): void {
    this.start = 0;
    this.holes = [];
  }
}
