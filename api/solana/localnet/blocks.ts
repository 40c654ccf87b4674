import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import bs58 from 'bs58';
import { StartupError } from '../../platform/startup-error.ts';
import type { Lifetime } from '../rpc.ts';
import { writeDurably } from './durable-file.ts';

const BLOCK_MS = 400;
/** A blockhash is good in its own block and in this many after it. */
const MAX_AGE = 150;
/** The file is written this far ahead, so that it need not be written for every block. */
const LEASE_BLOCKS = 25;

/**
 * The block height. A payout is signed anew once the height has passed its last valid block, so a
 * height that went back could pay twice. It follows a monotonic clock, and no height is told
 * before the disk promises that the next start begins at or above it.
 */
export class Blocks {
  private readonly path: string;
  private readonly genesisHash: string;
  private readonly startedAt = performance.now();
  private base: number;
  private promised: number;

  constructor(folder: string, genesisHash: string) {
    this.path = join(folder, 'height');
    this.genesisHash = genesisHash;
    const stored = existsSync(this.path) ? readFileSync(this.path, 'utf8') : '0';
    if (!/^\d+$/.test(stored)) throw new StartupError(`${this.path} is damaged`);
    this.base = this.promised = Number(stored);
  }

  height(): number {
    const height = this.base + Math.floor((performance.now() - this.startedAt) / BLOCK_MS);
    if (height > this.promised) {
      writeDurably(this.path, String(height + LEASE_BLOCKS));
      this.promised = height + LEASE_BLOCKS;
    }
    return height;
  }

  advance(blocks: number): void {
    this.base += Math.max(0, Math.floor(blocks));
  }

  latest(): Omit<Lifetime, 'slot'> {
    const height = this.height();
    return { blockhash: this.hashAt(height), lastValidBlockHeight: height + MAX_AGE };
  }

  isValid(blockhash: string): boolean {
    const height = this.height();
    for (let age = 0; age <= MAX_AGE; age += 1) {
      if (this.hashAt(height - age) === blockhash) return true;
    }
    return false;
  }

  private hashAt(height: number): string {
    return bs58.encode(createHash('sha256').update(`${this.genesisHash} ${height}`).digest());
  }
}
