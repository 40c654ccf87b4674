import { hash } from 'node:crypto';
import { isDeepStrictEqual, promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Context } from 'koa';
import { z } from 'zod';
import { memoizePer } from '../platform/memoize.ts';
import type { Endpoint } from '../shared/endpoints/endpoint.ts';
import { HunchError } from '../shared/errors.ts';
import type { Caller, Download, Page } from './route.ts';

/** Anything smaller fits in a few packets as it is. */
const MIN_LENGTH_TO_COMPRESS = 4_096;

function bodyOf(endpoint: Endpoint, answer: unknown): unknown {
  return endpoint.paged ? (answer as Page<unknown>).items : answer;
}

class Encodings {
  readonly plain: Buffer;
  readonly tag: string;
  private compressing: Promise<Buffer> | undefined;

  constructor(body: unknown) {
    this.plain = Buffer.from(JSON.stringify(body));
    this.tag = `"${hash('sha1', this.plain, 'base64url')}"`;
  }

  compressed(): Promise<Buffer> {
    return (this.compressing ??= promisify(gzip)(this.plain));
  }
}

const sharedEncodings = memoizePer((body: object) => new Encodings(body));

/** A handler freezes an answer that it gives to many callers. */
function encodingsOf(body: unknown): Encodings {
  return body instanceof Object && Object.isFrozen(body)
    ? sharedEncodings(body)
    : new Encodings(body);
}

/** Not `ctx.fresh`, which gives up on `Cache-Control: no-cache`: `fetch` adds that to such calls. */
function isUnchanged(ctx: Context, tag: string): boolean {
  const held = ctx.get('If-None-Match');
  return held === '*' || held.includes(tag);
}

/** Only these are compressed: the compressed size of a private answer can give it away. */
async function sendPublicRead(ctx: Context, endpoint: Endpoint, body: unknown): Promise<void> {
  const encodings = encodingsOf(body);
  const { plain, tag } = encodings;
  // Weak, because the plain and the compressed answer share it.
  ctx.set('ETag', `W/${tag}`);
  if (!endpoint.noStore) ctx.set('Cache-Control', 'no-cache');
  const isLarge = plain.length >= MIN_LENGTH_TO_COMPRESS;
  if (isLarge) ctx.set('Vary', 'Accept-Encoding');

  if (isUnchanged(ctx, tag)) ctx.status = 304;
  else if (isLarge && ctx.acceptsEncodings('gzip')) {
    ctx.body = await encodings.compressed();
    ctx.set('Content-Encoding', 'gzip');
  } else ctx.body = plain;
}

export async function sendAnswer(
  ctx: Context,
  endpoint: Endpoint,
  answer: unknown,
  user: Caller | null,
): Promise<void> {
  if (endpoint.download) {
    const { filename, content, inline } = answer as Download;
    ctx.attachment(filename, { type: inline ? 'inline' : 'attachment' });
    ctx.type = endpoint.download;
    ctx.body = content;
    return;
  }
  const cursor = endpoint.paged && (answer as Page<unknown>).nextCursor;
  if (cursor) {
    const query = new URLSearchParams(ctx.querystring);
    query.set('cursor', cursor);
    ctx.set('Link', `<${ctx.path}?${query.toString()}>; rel="next"`);
  }
  if (answer === null) {
    if (!ctx.res.hasHeader('Location')) ctx.status = 204;
    return;
  }
  const body = bodyOf(endpoint, answer);
  ctx.set('Content-Type', 'application/json; charset=utf-8');
  if (user === null && endpoint.route.startsWith('GET ')) await sendPublicRead(ctx, endpoint, body);
  else ctx.body = JSON.stringify(body);
}

/** Throws unless the answer has the fields that the endpoint table promises, and no others. */
export function checkAnswer(endpoint: Endpoint, answer: unknown): void {
  if (endpoint.download) return;
  const sent: unknown = JSON.parse(JSON.stringify(bodyOf(endpoint, answer)));
  const { data, error } = endpoint.output.safeParse(sent);
  if (!error && isDeepStrictEqual(data, sent)) return;
  const problem = error ? z.prettifyError(error) : 'it has fields that the table does not list';
  throw new HunchError('internal', `The answer to ${endpoint.route} is wrong: ${problem}`);
}
