import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { at } from '../../shared/invariant.ts';
import { writeDurably } from './durable-file.ts';
import { Journal } from './journal.ts';
import type { Landed, StoredAccount } from './records.ts';

/** What the journal adds up to. It only saves time: without it, a start reads the whole journal. */
interface Checkpoint {
  signatures: string[];
  ends: number[];
  mentions: [string, number[]][];
  accounts: [string, StoredAccount][];
}

const MIN_CHECKPOINT_GAP = 1_000;

function readCheckpoint(path: string, journalSize: number): Checkpoint {
  try {
    const checkpoint = JSON.parse(readFileSync(path, 'utf8')) as Checkpoint;
    if ((checkpoint.ends.at(-1) ?? 0) <= journalSize) return checkpoint;
  } catch {
    // Missing or unreadable: the journal has it all.
  }
  return { signatures: [], ends: [], mentions: [], accounts: [] };
}

/** Every transaction that landed, numbered from 0. Memory holds the indexes, the disk the rest. */
export class History {
  /** Each account as the last transaction to change it left it. */
  readonly accounts: Map<string, StoredAccount>;
  private readonly journal: Journal<Landed>;
  private readonly checkpointPath: string;
  private readonly log: Logger;
  private readonly numbers: Map<string, number>;
  private readonly ends: number[];
  private readonly mentions: Map<string, number[]>;
  private checkpointed: number;

  constructor(folder: string, log: Logger) {
    this.log = log;
    this.journal = new Journal(join(folder, 'transactions.jsonl'));
    this.checkpointPath = join(folder, 'checkpoint.json');
    const checkpoint = readCheckpoint(this.checkpointPath, this.journal.size);
    this.numbers = new Map(checkpoint.signatures.map((signature, number) => [signature, number]));
    this.ends = checkpoint.ends;
    this.mentions = new Map(checkpoint.mentions);
    this.accounts = new Map(checkpoint.accounts);
    this.checkpointed = this.count;
    for (const [landed, end] of this.journal.recover(this.ends.at(-1) ?? 0))
      this.index(landed, end);
  }

  get count(): number {
    return this.ends.length;
  }

  numberOf(signature: string): number | undefined {
    return this.numbers.get(signature);
  }

  /** The numbers of the transactions that name an address, oldest first. */
  naming(address: string): readonly number[] {
    return this.mentions.get(address) ?? [];
  }

  read(number: number): Landed {
    return this.journal.read(this.ends[number - 1] ?? 0, at(this.ends, number));
  }

  find(signature: string): Landed | undefined {
    const number = this.numberOf(signature);
    return number === undefined ? undefined : this.read(number);
  }

  add(landed: Landed): void {
    this.journal.append(landed);
    this.index(landed, this.journal.size);
    // A checkpoint grows with the history, so the gap between two grows as well.
    const gap = Math.max(MIN_CHECKPOINT_GAP, this.count / 10);
    if (this.count - this.checkpointed >= gap) this.checkpoint();
  }

  close(): void {
    if (this.count > this.checkpointed) this.checkpoint();
    this.journal.close();
  }

  private index({ signature, addresses, writes }: Landed, end: number): void {
    this.numbers.set(signature, this.count);
    for (const address of addresses) {
      const numbers = this.mentions.get(address) ?? [];
      numbers.push(this.count);
      this.mentions.set(address, numbers);
    }
    for (const [address, account] of writes) this.accounts.set(address, account);
    this.ends.push(end);
  }

  private checkpoint(): void {
    this.checkpointed = this.count;
    const checkpoint: Checkpoint = {
      signatures: [...this.numbers.keys()],
      ends: this.ends,
      mentions: [...this.mentions],
      accounts: [...this.accounts],
    };
    try {
      writeDurably(this.checkpointPath, JSON.stringify(checkpoint));
    } catch (error) {
      this.log.warn({ err: error }, 'The local chain could not save its checkpoint');
    }
  }
}
