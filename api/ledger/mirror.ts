import { LRUCache } from 'lru-cache';
import type { ClientSession, Connection } from 'mongoose';
import { coalesce, type LookUp } from '../platform/coalesce.ts';
import { oncePer } from '../platform/once-per.ts';
import type { Batch } from './batch.ts';
import type { Ledger } from './ledger.ts';
import { readHead } from './mongo-store.ts';
import { inSnapshot } from './reads.ts';

/** How values are read from the ledger's tables, and what a batch does to them. */
export interface Reflection<Value> {
  load: (db: Connection, keys: string[], session: ClientSession) => Promise<Map<string, Value>>;
  /** Calls `change` for each key that the batch touches. Values are replaced, never altered. */
  follow: (batch: Batch, change: (key: string, update: (value: Value) => Value) => void) => void;
  /** Roughly the bytes that a value takes. */
  sizeOf: (value: Value) => number;
  maxBytes: number;
}

export interface MirrorDeps {
  db: Connection;
  ledger: Ledger;
}

/**
 * Values kept in memory and in step with the batches, for reads that must not wait for the writer.
 * An answer holds all that any process had acknowledged when it was asked for.
 */
export class Mirror<Value extends object> {
  private readonly values: LRUCache<string, Value>;
  private readonly lookUp: LookUp<Value> = coalesce((keys) => this.load(keys));
  /** The batches heard while a load is under way. */
  private meanwhile: Batch[] | undefined;

  constructor(
    private readonly deps: MirrorDeps,
    private readonly reflection: Reflection<Value>,
  ) {
    const { maxBytes, sizeOf } = reflection;
    this.values = new LRUCache({ maxSize: maxBytes, sizeCalculation: sizeOf });
    deps.ledger.onBatch((batch) => {
      this.meanwhile?.push(batch);
      reflection.follow(batch, (key, update) => {
        const value = this.values.peek(key);
        if (value) this.values.set(key, update(value));
      });
    });
  }

  async get(key: string): Promise<Value | undefined> {
    if (this.values.has(key)) await this.deps.ledger.caughtUp();
    return this.asHeard(key);
  }

  /** As of the last batch that this process has heard of, or later. */
  async asHeard(key: string): Promise<Value | undefined> {
    return this.values.get(key) ?? this.lookUp(key);
  }

  private async load(keys: string[]): Promise<Map<string, Value>> {
    const { db, ledger } = this.deps;
    const meanwhile: Batch[] = (this.meanwhile = []);
    try {
      const [head, loaded] = await inSnapshot(
        db,
        async (session) =>
          [await readHead(db, { session }), await this.reflection.load(db, keys, session)] as const,
      );
      // Otherwise a batch that the snapshot holds could be applied to it again.
      const heard = await ledger.hearOf(head.seq);
      const later = meanwhile.filter(({ seq }) => seq > head.seq);
      for (const batch of later) {
        this.reflection.follow(batch, (key, update) => {
          const value = loaded.get(key);
          if (value) loaded.set(key, update(value));
        });
      }
      // Just after a failover, a snapshot may be older than batches that were heard before it.
      const hasNoGap = (later[0]?.seq ?? heard + 1) === head.seq + 1;
      if (hasNoGap) for (const [key, value] of loaded) this.values.set(key, value);
      return loaded;
    } finally {
      this.meanwhile = undefined;
    }
  }
}

/** Gives each running ledger one mirror of this kind, made when it is first asked for. */
export function defineMirror<Value extends object>(
  reflection: Reflection<Value>,
): (deps: MirrorDeps) => Mirror<Value> {
  const mirrorOf = oncePer((ledger: Ledger) =>
    oncePer((db: Connection) => new Mirror({ db, ledger }, reflection)),
  );
  return ({ db, ledger }) => mirrorOf(ledger)(db);
}
