import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';
import { chunksFor } from './chunks.ts';

const MUST_BE_LAZY = /node_modules\/(@solana\/[^/]+|minisearch)\//;

/**
 * Fails the build if the first page needs too much script, or any Solana or search code. `firstPage`
 * is the modules that the entry imports lazily but cannot draw without.
 */
export function sizeBudget(maxGzippedBytes: number, firstPage: string[] = []): Plugin {
  const kB = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
  return {
    name: 'size-budget',
    // Only now is the code final.
    writeBundle(_options, bundle) {
      const chunks = chunksFor(bundle, firstPage);
      const eager = MUST_BE_LAZY.exec(chunks.flatMap(({ moduleIds }) => moduleIds).join())?.[1];
      if (eager) this.error(`The first page loads ${eager}. Reach it through import().`);

      const size = chunks.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
      const report = `The first page loads ${kB(size)} of gzipped script`;
      if (size <= maxGzippedBytes) this.info(`${report}, of ${kB(maxGzippedBytes)} allowed.`);
      else this.error(`${report}, over the ${kB(maxGzippedBytes)} allowed. Load some lazily.`);
    },
  };
}
