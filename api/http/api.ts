import { Router, type RouterContext, type RouterMiddleware } from '@koa/router';
import type { Context } from 'koa';
import type { Settings } from '../platform/settings.ts';
import { accountEndpoints } from '../shared/endpoints/accounts.ts';
import type { Access, Endpoint } from '../shared/endpoints/endpoint.ts';
import { HunchError } from '../shared/errors.ts';
import { invariant } from '../shared/invariant.ts';
import { checkAnswer, sendAnswer } from './answer.ts';
import { readInput } from './input.ts';
import { comesFromOwnSite } from './origin.ts';
import { createRateLimits, networkOf } from './rate-limits.ts';
import type { Caller, Route } from './route.ts';
import type { Session, Sessions } from './sessions.ts';
import { validate } from './validation.ts';

export interface ApiOptions {
  settings: Pick<Settings, 'cluster' | 'publicUrl' | 'rateLimits' | 'trustedProxies'>;
  routes: Route[];
  isOperator: (userId: string) => Promise<boolean>;
  /** Answer 500 when a handler strays from its entry's `output`. For tests. */
  checkAnswers?: boolean;
}

function changesState({ route }: Endpoint): boolean {
  return !route.startsWith('GET ') || route === accountEndpoints.goToLogout.route;
}

function refuseUnrouted(ctx: Context, router: Router): never {
  const methods = router.match(ctx.path, ctx.method).path.flatMap((layer) => layer.methods);
  if (methods.length === 0) throw new HunchError('not_found', 'The API has no such route');
  const allowed = [...new Set(methods)].sort().join(', ');
  ctx.set('Allow', allowed);
  throw new HunchError('method_not_allowed', `This route takes ${allowed}, not ${ctx.method}`);
}

/** Serves everything under /api, doing for each route what its entry in the table asks. */
export function serveApi(options: ApiOptions, sessions: Sessions): RouterMiddleware {
  const { settings, routes, isOperator, checkAnswers } = options;
  const countCall = settings.rateLimits ? createRateLimits(settings.cluster) : undefined;

  async function admit(access: Access, session: Session): Promise<Caller | null> {
    if (access === 'public') return null;
    const signedIn = await session.read();
    if (!signedIn) {
      if (access === 'optional') return null;
      throw new HunchError('unauthorized', 'Unauthorized');
    }
    if (access === 'operator' && !(await isOperator(signedIn.userId))) {
      throw new HunchError('forbidden', 'Only an operator may do this');
    }
    return { id: signedIn.userId };
  }

  async function serve({ endpoint, handle }: Route, ctx: RouterContext): Promise<void> {
    if (changesState(endpoint) && !comesFromOwnSite(ctx, settings.publicUrl)) {
      throw new HunchError('cross_site', 'This request came from another site, so it was refused');
    }
    const session = sessions.of(ctx);
    const user = await admit(endpoint.access, session);
    await countCall?.(endpoint.rateLimit ?? 'reads', user?.id ?? networkOf(ctx.ip));
    const input = validate(endpoint.input, await readInput(ctx, ctx.params));
    const answer = await handle({ input, user, session, ctx });
    if (checkAnswers) checkAnswer(endpoint, answer);
    await sendAnswer(ctx, endpoint, answer);
  }

  const distinct = new Set(routes.map(({ endpoint }) => endpoint.route));
  invariant(distinct.size === routes.length, 'no endpoint has two handlers');
  const router = new Router({ sensitive: true });
  for (const route of routes) {
    const [method = '', path = ''] = route.endpoint.route.split(' ');
    router.register(path, [method], (ctx) => serve(route, ctx));
  }
  const dispatch = router.routes();

  return async (ctx, next) => {
    if (ctx.path !== '/api' && !ctx.path.startsWith('/api/')) {
      await next();
      return;
    }
    ctx.set('Cache-Control', 'no-store');
    await dispatch(ctx, () => refuseUnrouted(ctx, router));
  };
}
