/** Room for the snapshots of many deep books, asked for at once. */
export const MAX_UNSENT_BYTES = 4 * 1024 * 1024;
export const MAX_UNSENT_BYTES_IN_ALL = 32 * 1024 * 1024;

interface Reader {
  /** What the operating system's own buffer had no room for. */
  readonly bufferedAmount: number;
  terminate: () => void;
}

/** Bounds the memory that slow sockets hold, each and together. The furthest behind go first. */
export class Backlog {
  private readonly behind = new Map<Reader, number>();
  private total = 0;

  /** To be called after each write. */
  note(reader: Reader): void {
    const unsent = reader.bufferedAmount;
    if (unsent > MAX_UNSENT_BYTES) this.drop(reader);
    else this.record(reader, unsent);
    if (this.total > MAX_UNSENT_BYTES_IN_ALL) this.shed();
  }

  forget(reader: Reader): void {
    this.record(reader, 0);
  }

  private record(reader: Reader, unsent: number): void {
    this.total += unsent - (this.behind.get(reader) ?? 0);
    if (unsent > 0) this.behind.set(reader, unsent);
    else this.behind.delete(reader);
  }

  private drop(reader: Reader): void {
    this.forget(reader);
    reader.terminate();
  }

  /** Frees half, so that the next write does not have to sort them again. */
  private shed(): void {
    for (const reader of this.behind.keys()) this.record(reader, reader.bufferedAmount);
    for (const [reader] of [...this.behind].sort(([, a], [, b]) => b - a)) {
      if (this.total <= MAX_UNSENT_BYTES_IN_ALL / 2) return;
      this.drop(reader);
    }
  }
}
