import type { Middleware } from 'koa';
import type { Logger } from 'pino';
import { isDatabaseUnavailable } from '../platform/db/database.ts';
import { ERROR_STATUS, HunchError, type ErrorBody } from '../shared/errors.ts';
import { databaseAway } from './outage.ts';
import { aboutRequest } from './tracing.ts';

const DEFAULT_RETRY_SECONDS = 2;

function forCaller(error: unknown): HunchError {
  if (error instanceof HunchError) return error;
  return isDatabaseUnavailable(error)
    ? databaseAway()
    : new HunchError('internal', 'Something went wrong on the server.');
}

export interface ErrorAnswer {
  status: number;
  headers: Record<string, string>;
  body: ErrorBody;
}

/** Turns whatever is thrown into `{ message, code }`, with none of the details of a bug. */
export function answerTo(error: unknown): ErrorAnswer {
  const { message, code, fields, retryAfterSeconds } = forCaller(error);
  const headers: Record<string, string> = { 'Cache-Control': 'no-store' };
  if (code === 'rate_limited' || code === 'unavailable') {
    headers['Retry-After'] = String(Math.ceil(retryAfterSeconds ?? DEFAULT_RETRY_SECONDS));
  }
  return { status: ERROR_STATUS[code], headers, body: { message, code, fields } };
}

export function answerErrors(log: Logger): Middleware {
  return async (ctx, next) => {
    try {
      await next();
    } catch (error) {
      const { status, headers, body } = answerTo(error);
      ctx.status = status;
      ctx.body = body;
      ctx.set(headers);
      if (body.code === 'internal') {
        log.error({ err: error, ...aboutRequest(ctx) }, 'A request failed');
      }
    }
  };
}
