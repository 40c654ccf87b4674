import type { Middleware } from 'koa';
import type { Logger } from 'pino';
import { isDatabaseUnavailable } from '../platform/database.ts';
import { ERROR_STATUS, HunchError, type ErrorBody } from '../shared/errors.ts';

const DEFAULT_RETRY_SECONDS = 2;

function forCaller(error: unknown): HunchError {
  if (error instanceof HunchError) return error;
  return isDatabaseUnavailable(error)
    ? new HunchError('unavailable', 'The database cannot be reached. Try again shortly.')
    : new HunchError('internal', 'Something went wrong on the server.');
}

/** Turns whatever is thrown into `{ message, code }`. Only the log learns the details of a bug. */
export function answerErrors(log: Logger): Middleware {
  return async (ctx, next) => {
    try {
      await next();
    } catch (error) {
      const { message, code, fields, retryAfterSeconds } = forCaller(error);
      ctx.status = ERROR_STATUS[code];
      ctx.body = { message, code, fields } satisfies ErrorBody;
      ctx.set('Cache-Control', 'no-store');
      if (code === 'rate_limited' || code === 'unavailable') {
        ctx.set('Retry-After', String(Math.ceil(retryAfterSeconds ?? DEFAULT_RETRY_SECONDS)));
      }
      if (code === 'internal') {
        log.error({ err: error, method: ctx.method, path: ctx.path }, 'A request failed');
      }
    }
  };
}
