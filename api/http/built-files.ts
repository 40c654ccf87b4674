import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Context } from 'koa';

type Encoding = 'br' | 'gzip';

export interface BuiltFile {
  extension: string;
  bytes: Buffer;
  etag: string;
  /** Made when first asked for, so that starting costs nothing. */
  compressed: Partial<Record<Encoding, Promise<Buffer>>>;
}

const ENCODINGS: Encoding[] = ['br', 'gzip'];
const COMPRESSIBLE = new Set(['.css', '.html', '.js', '.json', '.map', '.svg', '.webmanifest']);
const MIN_BYTES_TO_COMPRESS = 1024;

const COMPRESS: Record<Encoding, (bytes: Buffer) => Promise<Buffer>> = {
  // The highest quality would keep the first visitor waiting for seconds.
  br: (bytes) =>
    promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
  gzip: (bytes) => promisify(gzip)(bytes, { level: 9 }),
};

export function builtFile(extension: string, bytes: Buffer): BuiltFile {
  const etag = `W/"${createHash('sha256').update(bytes).digest('base64url').slice(0, 22)}"`;
  return { extension, bytes, etag, compressed: {} };
}

/**
 * The whole build, by URL path. Holding it in memory means that no request names a file on disk,
 * and that building again cannot leave a running server with half of each version.
 */
export function readBuild(root: string): Map<string, BuiltFile> {
  const names = readdirSync(root, { recursive: true, encoding: 'utf8' });
  const files = new Map(
    names
      .map((name) => `/${name.replaceAll(sep, '/')}`)
      .filter((path) => !/\/\.(?!well-known\/)/.test(path) && statSync(join(root, path)).isFile())
      .map((path) => [path, builtFile(extname(path), readFileSync(join(root, path)))]),
  );
  // The build compresses the first screens' scripts itself, and harder.
  for (const [path, { compressed }] of files) {
    const ready = files.get(`${path}.br`);
    if (!ready) continue;
    compressed.br = Promise.resolve(ready.bytes);
    files.delete(`${path}.br`);
  }
  return files;
}

export async function sendFile(ctx: Context, file: BuiltFile, cacheControl: string): Promise<void> {
  ctx.status = 200;
  ctx.set({ 'Cache-Control': cacheControl, ETag: file.etag, Vary: 'Accept-Encoding' });
  if (ctx.fresh) {
    ctx.status = 304;
    return;
  }

  const { extension, bytes, compressed } = file;
  const worthIt = COMPRESSIBLE.has(extension) && bytes.length >= MIN_BYTES_TO_COMPRESS;
  const encoding = worthIt && ENCODINGS.find((name) => ctx.acceptsEncodings(name));
  ctx.type = extension;
  ctx.body = encoding ? await (compressed[encoding] ??= COMPRESS[encoding](bytes)) : bytes;
  if (encoding) ctx.set('Content-Encoding', encoding);
}
