import type { RouterContext, RouterMiddleware } from '@koa/router';
import type { Context } from 'koa';
import type { Settings } from '../platform/config/settings.ts';
import { accountEndpoints } from '../shared/endpoints/accounts.ts';
import type { Endpoint } from '../shared/endpoints/endpoint.ts';
import type { Admission } from './admission.ts';
import { checkAnswer, sendAnswer } from './answer.ts';
import { networkOf } from './client-address.ts';
import { checkCountry, type CountrySettings } from './countries.ts';
import { readInput } from './input.ts';
import { requireOwnSite } from './origin.ts';
import { headersOf, tooMany, type CountCalls, type LimitName } from './rate-limits.ts';
import type { Caller, Route } from './route.ts';
import { dispatcherFor } from './routers.ts';
import type { Sessions } from './sessions.ts';
import { noteRoute } from './tracing.ts';
import { validate } from './validation.ts';

export interface ApiOptions {
  settings: Pick<Settings, 'cluster' | 'publicUrl' | 'rateLimits' | 'trustedProxies'> &
    CountrySettings;
  routes: Route[];
  isOperator: (userId: string) => Promise<boolean>;
  /** Answer 500 when a handler strays from its entry's `output`. For tests. */
  checkAnswers?: boolean;
}

/** What the API shares with the sockets. */
export interface Gate {
  sessions: Sessions;
  admission: Admission;
  /** Undefined when rate limits are off. */
  countCalls: CountCalls | undefined;
  /** Hears of a write that may have ended one of the account's sessions or keys. */
  accountChanged: (userId: string) => void;
}

function changesState({ route }: Endpoint): boolean {
  return !route.startsWith('GET ') || route === accountEndpoints.goToLogout.route;
}

function itemsIn(input: unknown, lists: readonly string[]): number {
  const fields = input as Record<string, unknown[] | undefined>;
  return lists.reduce((sum, list) => sum + (fields[list]?.length ?? 0), 0);
}

/** Serves everything under /api, doing for each route what its entry in the table asks. */
export function serveApi(options: ApiOptions, gate: Gate): RouterMiddleware {
  const { settings, routes, checkAnswers } = options;
  const { sessions, admission, countCalls, accountChanged } = gate;

  async function count(
    ctx: Context,
    limit: LimitName | 'none',
    user: Caller | null,
    calls = 1,
  ): Promise<void> {
    if (!countCalls || limit === 'none' || calls < 1) return;
    const status = await countCalls(limit, user?.id ?? networkOf(ctx.ip), calls);
    ctx.set(headersOf(status));
    if (!status.allowed) throw tooMany('requests', status);
  }

  async function serve({ endpoint, handle }: Route, ctx: RouterContext): Promise<void> {
    noteRoute(ctx, endpoint.route);
    if (changesState(endpoint)) requireOwnSite(ctx, settings.publicUrl);
    const session = sessions.of(ctx);
    const user = await admission.admit(endpoint, ctx, session).catch(async (error: unknown) => {
      // Being turned away costs a lookup too.
      await count(ctx, 'reads', null);
      throw error;
    });
    const limit = endpoint.rateLimit ?? 'reads';
    await count(ctx, limit, user);
    const input = validate(endpoint.input, await readInput(ctx, ctx.params));
    if (endpoint.countsEach) await count(ctx, limit, user, itemsIn(input, endpoint.countsEach) - 1);
    checkCountry(ctx, settings, endpoint, input);
    const answer = await handle({ input, user, session, ctx });
    if (user && !endpoint.keyScope && changesState(endpoint)) accountChanged(user.id);
    if (checkAnswers) checkAnswer(endpoint, answer);
    await sendAnswer(ctx, endpoint, answer, user);
  }

  const dispatch = dispatcherFor(routes, serve);

  return async (ctx, next) => {
    if (ctx.path !== '/api' && !ctx.path.startsWith('/api/')) {
      await next();
      return;
    }
    ctx.set('Cache-Control', 'no-store');
    await dispatch(ctx);
  };
}
