import { gzipSync } from 'node:zlib';
import type { Plugin, Rolldown } from 'vite';

const MUST_BE_LAZY = /node_modules\/(@solana\/[^/]+|lightweight-charts)\//;

/** The entry and all that it imports outright: what must arrive before anything is drawn. */
function firstPageChunks(bundle: Rolldown.OutputBundle): Rolldown.OutputChunk[] {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const needed = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of needed) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) needed.add(chunk);
  }
  return [...needed];
}

/** Fails the build if the first page needs too much script, or any Solana or chart code. */
export function sizeBudget(maxGzippedBytes: number): Plugin {
  const kB = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
  return {
    name: 'size-budget',
    // Only now is the code final.
    writeBundle(_options, bundle) {
      const chunks = firstPageChunks(bundle);
      const eager = MUST_BE_LAZY.exec(chunks.flatMap(({ moduleIds }) => moduleIds).join())?.[1];
      if (eager) this.error(`The first page loads ${eager}. Reach it through import().`);

      const size = chunks.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
      const report = `The first page loads ${kB(size)} of gzipped script`;
      if (size <= maxGzippedBytes) this.info(`${report}, of ${kB(maxGzippedBytes)} allowed.`);
      else this.error(`${report}, over the ${kB(maxGzippedBytes)} allowed. Load some lazily.`);
    },
  };
}
