// Answers the app's calls in component tests, at `fetch`, so that the whole data layer runs.
import type { Input, Output, Route } from '#shared/client/http';
import { ERROR_STATUS, type ErrorBody } from '#shared/errors';
import { endpoints } from '../../api/shared/endpoints/index.ts';

type Answer<R extends Route> = Output<R> | Response;
type Handler<R extends Route> = Answer<R> | ((input: Input<R>) => Answer<R> | Promise<Answer<R>>);

const handlers = new Map<Route, unknown>();
const calls: { route: Route; input: unknown }[] = [];
const faults: string[] = [];

/** Sets what routes answer, until the end of the test. A later answer replaces an earlier one. */
export function answer(routes: { [R in Route]?: Handler<R> }): void {
  for (const [route, handler] of Object.entries(routes)) handlers.set(route as Route, handler);
}

/** The input of each call to a route so far: its path's fields with its query or body. */
export function callsTo<R extends Route>(route: R): Input<R>[] {
  return calls.filter((call) => call.route === route).map(({ input }) => input as Input<R>);
}

export function refusal(code: ErrorBody['code'], message: string, fields?: object): Response {
  return Response.json({ code, message, fields }, { status: ERROR_STATUS[code] });
}

/** A handler for a call that does not get through. */
export const networkError = (): Promise<never> => Promise.reject(new TypeError('Failed to fetch'));

/** Unless a test says otherwise, a write that got no answer never arrived. */
const BY_DEFAULT = new Map<Route, unknown>([['POST /api/writes/outcome', { state: 'cancelled' }]]);

/** A handler for a call that is still on its way when the test ends. */
const pending = (): Promise<never> => new Promise(() => undefined);

// A fixed path comes before a pattern that also matches it.
const ROUTES = Object.values(endpoints)
  .map(({ route, output }) => ({
    route,
    output,
    pattern: new RegExp(`^${route.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`),
  }))
  .sort((a, b) => Number(a.route.includes(':')) - Number(b.route.includes(':')));

/** A route with no answer stays loading. An answer must fit the route's schema. */
export async function fakeFetch(path: string, init: RequestInit = {}): Promise<Response> {
  const url = new URL(path, location.href);
  const request = `${init.method ?? 'GET'} ${url.pathname}`;
  const endpoint = ROUTES.find(({ pattern }) => pattern.test(request));
  if (!endpoint) {
    faults.push(`${request} is no route of the API`);
    return refusal('not_found', 'Not found');
  }
  const { route, pattern, output } = endpoint;
  const input = {
    ...pattern.exec(request)?.groups,
    ...Object.fromEntries(url.searchParams),
    ...(typeof init.body === 'string' && (JSON.parse(init.body) as object)),
  };
  calls.push({ route, input });
  const handler = handlers.has(route) ? handlers.get(route) : (BY_DEFAULT.get(route) ?? pending);
  const body: unknown =
    typeof handler === 'function' ? await (handler as (input: object) => unknown)(input) : handler;
  if (body instanceof Response) return body.clone();
  const { error } = output.safeParse(body);
  if (error) faults.push(`The answer to ${route} does not fit its schema: ${error.message}`);
  return Response.json(body);
}

/** Forgets every answer and call, and returns what was wrong with any. */
export function resetFakeApi(): string[] {
  handlers.clear();
  calls.length = 0;
  return faults.splice(0);
}
