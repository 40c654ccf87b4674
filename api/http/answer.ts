import { isDeepStrictEqual } from 'node:util';
import type { Context } from 'koa';
import { z } from 'zod';
import type { Endpoint } from '../shared/endpoints/endpoint.ts';
import { HunchError } from '../shared/errors.ts';
import type { Page } from './route.ts';

function bodyOf(endpoint: Endpoint, answer: unknown): unknown {
  return endpoint.paged ? (answer as Page<unknown>).items : answer;
}

export function sendAnswer(ctx: Context, endpoint: Endpoint, answer: unknown): void {
  const cursor = endpoint.paged && (answer as Page<unknown>).nextCursor;
  if (cursor) {
    const query = new URLSearchParams(ctx.querystring);
    query.set('cursor', cursor);
    ctx.set('Link', `<${ctx.path}?${query.toString()}>; rel="next"`);
  }
  if (answer !== null) ctx.body = bodyOf(endpoint, answer);
  else if (!ctx.res.hasHeader('Location')) ctx.status = 204;
}

/** Throws unless the answer has the fields that the endpoint table promises, and no others. */
export function checkAnswer(endpoint: Endpoint, answer: unknown): void {
  const sent: unknown = JSON.parse(JSON.stringify(bodyOf(endpoint, answer)));
  const { data, error } = endpoint.output.safeParse(sent);
  if (!error && isDeepStrictEqual(data, sent)) return;
  const problem = error ? z.prettifyError(error) : 'it has fields that the table does not list';
  throw new HunchError('internal', `The answer to ${endpoint.route} is wrong: ${problem}`);
}
