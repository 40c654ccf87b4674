import { Router, type RouterContext, type RouterMiddleware } from '@koa/router';
import { HunchError } from '../shared/errors.ts';
import { groupBy } from '../shared/group-by.ts';
import { invariant } from '../shared/invariant.ts';
import type { Route } from './route.ts';

type Serve = (route: Route, ctx: RouterContext) => Promise<void>;

const pathOf = ({ endpoint }: Route): string => endpoint.route.split(' ')[1] ?? '';
/** `markets`, for `/api/markets/:marketId/book`. */
const areaOf = (path: string): string => path.split('/', 3)[2] ?? '';

function refuseUnrouted(ctx: RouterContext, router?: Router): never {
  const methods = router?.match(ctx.path, ctx.method).path.flatMap((layer) => layer.methods) ?? [];
  if (methods.length === 0) throw new HunchError('not_found', 'The API has no such route');
  const allowed = [...new Set(methods)].sort().join(', ');
  ctx.set('Allow', allowed);
  throw new HunchError('method_not_allowed', `This route takes ${allowed}, not ${ctx.method}`);
}

function routerFor(routes: Route[], serve: Serve): (ctx: RouterContext) => unknown {
  const router = new Router({ sensitive: true });
  for (const route of routes) {
    const [method = ''] = route.endpoint.route.split(' ');
    router.register(pathOf(route), [method], (ctx) => serve(route, ctx));
  }
  const dispatch: RouterMiddleware = router.routes();
  return (ctx): unknown => dispatch(ctx, () => refuseUnrouted(ctx, router));
}

/** A router tries every one of its patterns on each request, so each area has a small one. */
export function dispatcherFor(routes: Route[], serve: Serve): (ctx: RouterContext) => unknown {
  const distinct = new Set(routes.map(({ endpoint }) => endpoint.route));
  invariant(distinct.size === routes.length, 'no endpoint has two handlers');
  const areas = groupBy(routes, (route) => areaOf(pathOf(route)));
  const routers = new Map([...areas].map(([area, own]) => [area, routerFor(own, serve)]));
  return (ctx) => (routers.get(areaOf(ctx.path)) ?? refuseUnrouted)(ctx);
}
