import { randomUUID } from 'node:crypto';
import type { Context, Middleware } from 'koa';
import type { Logger } from 'pino';
import type { Settings } from '../platform/config/settings.ts';

export interface Served {
  /** An entry of the endpoint table, such as `GET /api/markets/:id`, or `app` or `unknown`. */
  route: string;
  status: number;
  seconds: number;
}

export interface TracingOptions {
  settings: Pick<Settings, 'trustedProxies'>;
  log: Logger;
  onServed?: (served: Served) => void;
}

const HEADER = 'X-Request-Id';
const WELL_FORMED_ID = /^[\w.:=-]{8,128}$/;
/** As nginx logs a caller who left before the answer. */
const CALLER_LEFT = 499;

/** What a log may say of a request. The query is left out, since a link's may hold a token. */
export function aboutRequest(ctx: Context): { requestId: string; method: string; path: string } {
  return { requestId: ctx.response.get(HEADER), method: ctx.method, path: ctx.path };
}

export function noteRoute(ctx: Context, route: string): void {
  ctx.state.route = route;
}

function routeOf(ctx: Context): string {
  const { route } = ctx.state as { route?: string };
  return route ?? (/^\/api(\/|$)/.test(ctx.path) ? 'unknown' : 'app');
}

/** Gives each request an id, and tells the log and the metrics how it ended, if either listens. */
export function traceRequests({ settings, log, onServed }: TracingOptions): Middleware {
  const logsRequests = log.isLevelEnabled('info');

  function follow(ctx: Context): void {
    const start = performance.now();
    ctx.res.once('close', () => {
      const ms = performance.now() - start;
      const route = routeOf(ctx);
      const status = ctx.res.writableFinished ? ctx.status : CALLER_LEFT;
      onServed?.({ route, status, seconds: ms / 1000 });
      if (!logsRequests) return;
      log.info({ ...aboutRequest(ctx), route, status, ms: Math.round(ms * 10) / 10 }, 'Request');
    });
  }

  return (ctx, next) => {
    const given = settings.trustedProxies > 0 ? ctx.get(HEADER) : '';
    ctx.res.setHeader(HEADER, WELL_FORMED_ID.test(given) ? given : randomUUID());
    if (logsRequests || onServed) follow(ctx);
    return next();
  };
}
