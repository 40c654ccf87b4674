// The typed client of the web app and the tests. It takes only types from the endpoint table, so
// the browser does not download the schemas.
import type { z } from 'zod';
import type { endpoints } from '../endpoints/index.ts';
import type { ErrorBody } from '../errors.ts';

type AnyEndpoint = (typeof endpoints)[keyof typeof endpoints];
type EndpointAt<R> = Extract<AnyEndpoint, { route: R }>;

export type Route = AnyEndpoint['route'];
export type PagedRoute = Extract<AnyEndpoint, { paged: true }>['route'];
export type WriteRoute = Exclude<Route, `GET ${string}`>;
export type HarmlessRoute = Extract<AnyEndpoint, { repeat: 'harmless' }>['route'];
export type Input<R extends Route> = z.input<EndpointAt<R>['input']>;
export type Output<R extends Route> = z.output<EndpointAt<R>['output']>;

export interface CallOptions {
  signal?: AbortSignal;
}

/** The input may be left out when all of its fields are optional. */
type Arguments<R extends Route> =
  Record<string, never> extends Input<R>
    ? [input?: Input<R>, options?: CallOptions]
    : [input: Input<R>, options?: CallOptions];

export interface PageOf<R extends PagedRoute> {
  items: Output<R>;
  nextCursor: string | undefined;
}

export interface Client {
  call: <R extends Route>(route: R, ...rest: Arguments<R>) => Promise<Output<R>>;
  page: <R extends PagedRoute>(route: R, ...rest: Arguments<R>) => Promise<PageOf<R>>;
}

/** An answer that was not OK. Its `message` is the status, a colon and the explanation. */
export class ApiError extends Error {
  readonly status: number;
  readonly explanation: string;
  readonly code: ErrorBody['code'] | undefined;
  readonly fields: Record<string, string>;
  readonly retryAfterSeconds: number | undefined;

  constructor(response: Response, text: string) {
    const body: Partial<ErrorBody & { error: string }> = parseJson(text) ?? {};
    const stated = [body.message, body.error].find((value) => typeof value === 'string');
    const explanation = stated || text || response.statusText;
    super(`${response.status}: ${explanation}`);
    this.name = 'ApiError';
    this.status = response.status;
    this.explanation = explanation;
    this.code = body.code;
    this.fields = body.fields ?? {};
    this.retryAfterSeconds = Number(response.headers.get('Retry-After')) || undefined;
  }
}

function parseJson(text: string): object | null | undefined {
  try {
    return JSON.parse(text) as object | null;
  } catch {
    return undefined;
  }
}

async function readBody(response: Response): Promise<unknown> {
  const text = await response.text();
  if (!response.ok) throw new ApiError(response, text);
  const type = response.headers.get('Content-Type');
  if (type?.startsWith('text/csv')) return text;
  if (text === '' || !type?.includes('json')) return null;
  const body = parseJson(text);
  if (body === undefined) console.warn(`The answer from ${response.url} is not valid JSON`);
  return body ?? null;
}

function toRequest(route: Route, input: object): [path: string, init: RequestInit] {
  const [method = '', template = ''] = route.split(' ');
  const fields = new Map<string, unknown>(Object.entries(input));
  const path = template.replace(/:(\w+)/g, (_, name: string) => {
    const value = encodeURIComponent(String(fields.get(name)));
    fields.delete(name);
    return value;
  });
  const given = [...fields].filter(([, value]) => value !== undefined);
  if (given.length === 0) return [path, { method }];
  if (method === 'GET' || method === 'DELETE') {
    const query = new URLSearchParams(
      given.map(([name, value]): [string, string] => [name, String(value)]),
    );
    return [`${path}?${query.toString()}`, { method }];
  }
  const body = JSON.stringify(Object.fromEntries(given));
  return [path, { method, body, headers: { 'Content-Type': 'application/json' } }];
}

function nextCursorOf(response: Response): string | undefined {
  const query = /<[^>?]*\?([^>]*)>;\s*rel="next"/.exec(response.headers.get('Link') ?? '')?.[1];
  return new URLSearchParams(query).get('cursor') ?? undefined;
}

export function createClient(
  send: (path: string, init: RequestInit, route: Route) => Promise<Response>,
): Client {
  function request(route: Route, input: unknown, options?: CallOptions): Promise<Response> {
    const [path, init] = toRequest(route, input ?? {});
    return send(path, { ...init, credentials: 'include', signal: options?.signal }, route);
  }

  return {
    async call<R extends Route>(route: R, ...[input, options]: Arguments<R>) {
      return (await readBody(await request(route, input, options))) as Output<R>;
    },
    async page<R extends PagedRoute>(route: R, ...[input, options]: Arguments<R>) {
      const response = await request(route, input, options);
      return { items: (await readBody(response)) as Output<R>, nextCursor: nextCursorOf(response) };
    },
  };
}
