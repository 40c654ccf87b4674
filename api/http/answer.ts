import { isDeepStrictEqual, promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Context } from 'koa';
import { z } from 'zod';
import type { Endpoint } from '../shared/endpoints/endpoint.ts';
import { HunchError } from '../shared/errors.ts';
import type { Download, Page } from './route.ts';

/** Anything smaller fits in a few packets as it is. */
const MIN_LENGTH_TO_COMPRESS = 4_096;

function bodyOf(endpoint: Endpoint, answer: unknown): unknown {
  return endpoint.paged ? (answer as Page<unknown>).items : answer;
}

/** Only public reads are compressed: the compressed size of a private answer can give it away. */
async function sendJson(ctx: Context, endpoint: Endpoint, body: unknown): Promise<void> {
  const json = JSON.stringify(body);
  ctx.type = 'json';
  ctx.body = json;
  const isPublicRead = endpoint.access === 'public' && ctx.method === 'GET';
  if (isPublicRead && json.length >= MIN_LENGTH_TO_COMPRESS && ctx.acceptsEncodings('gzip')) {
    ctx.body = await promisify(gzip)(json);
    ctx.set({ 'Content-Encoding': 'gzip', Vary: 'Accept-Encoding' });
  }
}

export async function sendAnswer(ctx: Context, endpoint: Endpoint, answer: unknown): Promise<void> {
  if (endpoint.download) {
    const { filename, content } = answer as Download;
    ctx.attachment(filename);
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
  if (answer !== null) await sendJson(ctx, endpoint, bodyOf(endpoint, answer));
  else if (!ctx.res.hasHeader('Location')) ctx.status = 204;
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
