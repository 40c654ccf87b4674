import { z } from 'zod';
import type { Endpoint } from '../../../shared/endpoints/endpoint.ts';
import { pendingView } from '../../../shared/endpoints/funding.ts';
import { ERROR_STATUS } from '../../../shared/errors.ts';
import type {
  JsonSchema,
  Message,
  OpenApiDocument,
  Operation,
  Reference,
} from '../../../shared/openapi.ts';
import { outputSchema } from './schemas.ts';

const whole = (description: string): { description: string; schema: JsonSchema } => ({
  description,
  schema: { type: 'integer' },
});

export const HEADERS: OpenApiDocument['components']['headers'] = {
  'RateLimit-Limit': whole("The calls that this route's rate limit allows in one window"),
  'RateLimit-Remaining': whole('The calls that are left in this window'),
  'RateLimit-Reset': whole('Seconds until the window ends'),
  'Retry-After': whole('Seconds to wait before trying again'),
  Link: {
    description: 'While there is more, the path of the next page: `</api/...>; rel="next"`',
    schema: { type: 'string' },
  },
  ETag: {
    description: 'Send it back in `If-None-Match` to get 304 while nothing has changed',
    schema: { type: 'string' },
  },
  Location: { description: 'The page to go to', schema: { type: 'string' } },
  'Content-Disposition': { description: 'Names the file', schema: { type: 'string' } },
};

const RATE_HEADERS = ['RateLimit-Limit', 'RateLimit-Remaining', 'RateLimit-Reset'];

const headersNamed = (names: string[]): Record<string, Reference> =>
  Object.fromEntries(names.map((name) => [name, { $ref: `#/components/headers/${name}` }]));

const json = (schema: JsonSchema): Message['content'] => ({ 'application/json': { schema } });

const ERRORS = {
  400: { description: 'The input is wrong' },
  401: { description: 'There is no session or key, or a login failed' },
  403: { description: 'This caller may not do this' },
  404: { description: "There is no such thing, or it is another account's" },
  409: { description: 'It cannot be done as things stand' },
  413: { description: 'The body is too large' },
  429: {
    description: 'Too many calls',
    headers: ['Retry-After', ...RATE_HEADERS],
  },
  500: { description: 'A fault in Hunch' },
  503: {
    description: 'Hunch is busy, or its database or Solana node is away',
    headers: ['Retry-After'],
  },
} as const;

export const ERROR_SCHEMA: JsonSchema = {
  type: 'object',
  required: ['message', 'code'],
  properties: {
    message: { type: 'string', description: 'A sentence for people' },
    code: {
      type: 'string',
      description: 'A stable word for programs. Later versions may add more',
    },
    fields: {
      type: 'object',
      additionalProperties: { type: 'string' },
      description: 'With `invalid`: a message for each wrong field, by its dotted path',
    },
  },
};

export function errorResponses(): Record<string, Message> {
  const described = Object.entries(ERRORS).map(([status, error]): [string, Message] => {
    const codes = Object.entries(ERROR_STATUS).filter(([, given]) => String(given) === status);
    const message = {
      description: `${error.description}: ${codes.map(([code]) => `\`${code}\``).join(', ')}`,
      ...('headers' in error && { headers: headersNamed([...error.headers]) }),
      content: json({ $ref: '#/components/schemas/Error' }),
    };
    return [`Error${status}`, message];
  });
  return Object.fromEntries(described);
}

function errorsOf(
  { route, access, rateLimit }: Endpoint,
  hasInput: boolean,
): Operation['responses'] {
  const isWrite = !route.startsWith('GET ');
  const hasBody = isWrite && !route.startsWith('DELETE ');
  const possible: Record<keyof typeof ERRORS, boolean> = {
    400: hasInput || hasBody,
    401: access !== 'public' || rateLimit === 'credentials',
    403: access !== 'public' || isWrite,
    // Before the first root there is no proof.
    404: hasInput || route === 'GET /api/reserves/proof',
    409: hasInput || isWrite,
    413: hasBody,
    429: rateLimit !== 'none',
    500: true,
    503: true,
  };
  const listed = Object.entries(ERRORS).filter(
    ([status]) => possible[Number(status) as keyof typeof ERRORS],
  );
  return Object.fromEntries(
    listed.map(([status]) => [status, { $ref: `#/components/responses/Error${status}` }]),
  );
}

function successesOf(endpoint: Endpoint): Operation['responses'] {
  const { route, access, output, paged, download, redirects } = endpoint;
  const answer = (description: string, extra: string[], content?: Message['content']): Message => ({
    description,
    headers: headersNamed([...extra, ...RATE_HEADERS]),
    ...(content && { content }),
  });
  if (redirects) return { 302: answer('Goes to a page of the app', ['Location']) };
  if (output instanceof z.ZodNull) return { 204: answer('Done', []) };
  if (download) {
    const type = download === 'application/json' ? ('object' as const) : ('string' as const);
    const file = { [download]: { schema: { type } } };
    return { 200: answer('A file, sent as it is made', ['Content-Disposition'], file) };
  }

  const options = output instanceof z.ZodUnion ? output.options : [];
  const mayWait = options.includes(pendingView);
  const done = (mayWait && options.find((option) => option !== pendingView)) || output;
  const isPublicRead = route.startsWith('GET ') && (access === 'public' || access === 'optional');
  const headers = [...(paged ? ['Link'] : []), ...(isPublicRead ? ['ETag'] : [])];
  return {
    200: answer(paged ? 'One page' : 'The answer', headers, json(outputSchema(done))),
    ...(mayWait && {
      202: answer('The transfer is not final yet. Ask again', [], json(outputSchema(pendingView))),
    }),
    ...(isPublicRead && { 304: answer('Unchanged since the `ETag` in `If-None-Match`', ['ETag']) }),
  };
}

export function responsesOf(endpoint: Endpoint, hasInput: boolean): Operation['responses'] {
  return { ...successesOf(endpoint), ...errorsOf(endpoint, hasInput) };
}
