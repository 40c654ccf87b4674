import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import type { Plugin } from 'vite';
import { chunksFor } from './chunks.ts';

/** Leaves `NAME.br` beside the chunks of these modules, at a quality too slow for the server. */
export function precompress(modules: string[]): Plugin {
  return {
    name: 'precompress',
    async writeBundle({ dir = '' }, bundle) {
      await Promise.all(
        chunksFor(bundle, modules).map(async ({ fileName, code }) =>
          writeFile(join(dir, `${fileName}.br`), await promisify(brotliCompress)(code)),
        ),
      );
    },
  };
}
