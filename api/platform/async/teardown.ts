type Step = () => unknown;

/** Undoes a set-up, last step first. A step that fails does not keep the others from running. */
export class Teardown {
  private readonly steps: Step[] = [];
  private running: Promise<void> | undefined;

  /** Runs a set-up, and undoes what it had done if it throws. */
  static async onFailure<T>(setUp: (teardown: Teardown) => Promise<T>): Promise<T> {
    const teardown = new Teardown();
    try {
      return await setUp(teardown);
    } catch (error) {
      await teardown.run().catch(() => undefined);
      throw error;
    }
  }

  add(step: Step): void {
    this.steps.push(step);
  }

  run(): Promise<void> {
    return (this.running ??= this.unwind());
  }

  private async unwind(): Promise<void> {
    const step = this.steps.pop();
    if (!step) return;
    try {
      await step();
    } finally {
      await this.unwind();
    }
  }
}
