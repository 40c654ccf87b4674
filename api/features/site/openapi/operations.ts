import { rateLimitsOn } from '../../../http/rate-limits.ts';
import type { Cluster } from '../../../shared/custody/clusters.ts';
import type { Endpoint } from '../../../shared/endpoints/endpoint.ts';
import type { JsonSchema, Operation, Parameter } from '../../../shared/openapi.ts';
import { responsesOf } from './responses.ts';
import { inputSchema } from './schemas.ts';

/** In the order of reading. A route belongs to the first whose pattern fits what follows /api/. */
const SECTIONS: [name: string, paths: RegExp][] = [
  ['Trading', /^(orders|fills|dead-man|stops|markets\/:marketId\/quote)/],
  ['Portfolio', /^(portfolio|watchlist)/],
  ['Markets', /^(categories|tags|pinned|trending|similar-markets|markets(?!.*\/comments))/],
  ['Sports', /^sports/],
  ['Money', /^(solana|practice|deposits|bets|withdrawals|reserves)/],
  ['Notices', /^(notices|alerts|push)/],
  ['Community', /^(markets|leaderboard|profiles|accuracy|reports)/],
  ['Account', /^(auth|user|keys|login|logout)/],
  ['Operators', /^operator/],
];
const OTHER_SECTION = 'Site';
export const SECTION_NAMES = [...SECTIONS.map(([name]) => name), OTHER_SECTION];

function whoMayCall({ access, keyScope }: Endpoint): string {
  if (access === 'public') return 'Open to anyone.';
  if (access === 'operator') return "Needs an operator's session.";
  const key = { read: 'any API key', trade: 'a `trade` key', create: 'a `create` key' };
  const credential = keyScope ? `a session or ${key[keyScope]}` : 'a session';
  if (access === 'optional') return `Open to anyone, and knows the caller by ${credential}.`;
  return keyScope ? `Needs ${credential}.` : 'Needs a session: API keys are refused.';
}

function rateOf(endpoint: Endpoint, cluster: Cluster): string {
  const { rateLimit = 'reads', countsEach } = endpoint;
  if (rateLimit === 'none') return 'Has no rate limit.';
  const { calls, seconds } = rateLimitsOn(cluster)[rateLimit];
  const allowance = `${calls.toLocaleString('en-US')} in ${seconds.toLocaleString('en-US')} s`;
  return `Counts${countsEach ? ' once for each item' : ''} against \`${rateLimit}\`: ${allowance}.`;
}

function describe(endpoint: Endpoint, cluster: Cluster): string {
  const { paged, inBlockedCountry } = endpoint;
  return [
    whoMayCall(endpoint),
    rateOf(endpoint, cluster),
    paged && 'Paged: follow the `Link` header while it has `rel="next"`.',
    inBlockedCountry === 'refused' && 'Refused in a blocked country.',
    inBlockedCountry === 'sell only' && 'In a blocked country, only sales are taken.',
  ]
    .filter(Boolean)
    .join(' ');
}

function securityOf({ access, keyScope }: Endpoint): Operation['security'] {
  if (access === 'public') return [];
  const ways: Operation['security'] = keyScope ? [{ apiKey: [keyScope] }] : [];
  return [...ways, { session: [] }, ...(access === 'optional' ? [{}] : [])];
}

/** The table has one input for a route. OpenAPI tells the path, the query and the body apart. */
function inputsOf({ route, input }: Endpoint): Pick<Operation, 'parameters' | 'requestBody'> {
  const { properties = {}, required = [], ...rest } = inputSchema(input);
  const hasBody = !/^(GET|DELETE) /.test(route);
  const isInPath = (name: string): boolean => route.split('/').includes(`:${name}`);
  const fields = Object.entries(properties as Record<string, JsonSchema>);

  const parameters = fields
    .filter(([name]) => isInPath(name) || !hasBody)
    .map(([name, schema]): Parameter => ({
      name,
      in: isInPath(name) ? 'path' : 'query',
      required: required.includes(name),
      schema,
    }));
  const inBody = fields.filter(([name]) => !isInPath(name));
  if (!hasBody || inBody.length === 0) return { parameters };

  const needed = required.filter((name) => !isInPath(name));
  const schema = { ...rest, properties: Object.fromEntries(inBody), required: needed };
  const content = { 'application/json': { schema } };
  return { parameters, requestBody: { required: needed.length > 0, content } };
}

export function operationOf(operationId: string, endpoint: Endpoint, cluster: Cluster): Operation {
  const path = endpoint.route.replace(/^\w+ \/api\//, '');
  const inputs = inputsOf(endpoint);
  const hasInput = inputs.parameters.length > 0 || inputs.requestBody !== undefined;
  return {
    operationId,
    tags: [SECTIONS.find(([, paths]) => paths.test(path))?.[0] ?? OTHER_SECTION],
    summary: endpoint.summary,
    description: describe(endpoint, cluster),
    security: securityOf(endpoint),
    ...inputs,
    responses: responsesOf(endpoint, hasInput),
  };
}
