// Made from the endpoint table, so that a new route is tested without anyone remembering to.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import bs58 from 'bs58';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { makeOperator } from '../features/accounts/index.ts';
import type { Endpoint } from '../shared/endpoints/endpoint.ts';
import { endpoints } from '../shared/endpoints/index.ts';
import { ERROR_STATUS, type ErrorBody } from '../shared/errors.ts';
import { Agent, PASSWORD, useHunch, usd } from '../testing/hunch.ts';

const hunch = useHunch();
const TABLE: Endpoint[] = Object.values(endpoints);
const MANUAL = readFileSync(new URL('../../docs/api.md', import.meta.url), 'utf8');

const OPERATOR = { $ne: null };
const BAD_VALUES: unknown[] = [
  ...[undefined, null, true, [], ['a', 'b'], {}, OPERATOR, { toString: 1, valueOf: 1 }],
  ...[0, -1, 1e308, 1e-7, 2 ** 53, '-0.01', '0.0000001', '1'.repeat(30), 'NaN'],
  ...['', ' ', '\0', '\ud800', '__proto__', 'constructor', '(.*', '$where', 'x'.repeat(6_000)],
  ...['0000-01-01T00:00:00Z', '9999-12-31T23:59:59-23:59'],
];

type Fields = Record<string, unknown>;

function shapeOf({ input }: Endpoint) {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: 'input' });
  return { fields: Object.keys(properties), required };
}

/** Input that passes validation, so that one bad value at a time can get as far as it can. */
function goodInput(endpoint: Endpoint, marketId: string): Fields {
  const good: Fields = {
    marketId,
    email: `${randomUUID()}@example.com`,
    password: PASSWORD,
    newPassword: PASSWORD,
    code: '123456',
    walletAddress: hunch.deps.chain.depositAddress,
    signature: bs58.encode(Buffer.alloc(64, 7)),
    txSignature: bs58.encode(Buffer.alloc(64, 7)),
    method: 'getAccountInfo',
    category: 'sports',
    endDate: hunch.timeIn(86_400_000),
    liquidity: '10',
    poolSize: '10',
    cap: '10',
    outcomes: [{ name: 'Yes' }, { name: 'No' }],
    outcome: 'yes',
    side: 'buy',
    kind: 'stop_loss',
    triggerPrice: '0.4',
    price: '0.4',
    items: [{ action: 'cancel', id: 'unknown' }],
    seconds: 60,
    amount: '1',
  };
  const { fields, required } = shapeOf(endpoint);
  const given = fields.filter((field) => field in good || required.includes(field));
  return Object.fromEntries(given.map((field) => [field, good[field] ?? randomUUID()]));
}

const hasBody = ({ route }: Endpoint) => !/^(GET|DELETE) /.test(route);

function send(agent: Agent, endpoint: Endpoint, input: Fields, rawBody?: string) {
  const [method, template = ''] = endpoint.route.split(' ');
  const spell = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
  const path = template.replace(/:(\w+)/g, (_, name: string) =>
    // Through UTF-8 and back, because half of a surrogate pair cannot be put in a URL.
    encodeURIComponent(Buffer.from(spell(input[name] ?? null)).toString()),
  );
  const rest = Object.entries(input).filter(
    ([name, value]) => value !== undefined && !template.includes(`:${name}`),
  );
  if (hasBody(endpoint)) {
    const body = rawBody ?? JSON.stringify(Object.fromEntries(rest));
    return agent.fetch(path, { method, body, headers: { 'Content-Type': 'application/json' } });
  }
  const query = new URLSearchParams(
    rest.flatMap(([name, value]) =>
      [value].flat().map((one): [string, string] => [name, spell(one)]),
    ),
  );
  return agent.fetch(`${path}?${query.toString()}`, { method });
}

async function outcomeOf(pending: Promise<Response>): Promise<Partial<ErrorBody>> {
  const response = await pending;
  const text = await response.text();
  if (response.status < 400) return {};
  const error = JSON.parse(text) as ErrorBody;
  expect([ERROR_STATUS[error.code], typeof error.message]).toEqual([response.status, 'string']);
  return error;
}

/** An account of its own, since some routes end its sessions or change its password. */
async function signedInOperator() {
  const operator = await hunch.signUp({ cash: usd(10_000) });
  await makeOperator(hunch.deps.db, operator.user.email);
  return operator;
}

describe.each(TABLE.map((endpoint) => [endpoint.route, endpoint] as const))('%s', (_, endpoint) => {
  const { access, route } = endpoint;

  test('is served, admits only whom the table says, and is in the manual', async () => {
    const input = goodInput(endpoint, 'unknown');
    expect(endpoint.input.safeParse(input).error).toBeUndefined();

    const { code, message } = await outcomeOf(send(new Agent(hunch), endpoint, input));
    expect(code === 'unauthorized').toBe(access === 'user' || access === 'operator');
    expect(code).not.toBe('method_not_allowed');
    expect(message).not.toBe('The API has no such route');
    if (access === 'operator') {
      expect((await outcomeOf(send(await hunch.signUp(), endpoint, input))).code).toBe('forbidden');
    }
    expect(MANUAL).toContain(`\`${route}\``);
  });

  const { fields } = shapeOf(endpoint);
  if (fields.length === 0) return;

  test('answers bad input with a refusal and never with a fault', async () => {
    const agent = await signedInOperator();
    const marketId = fields.includes('marketId') ? (await hunch.openMarket()).id : '';
    const good = () => goodInput(endpoint, marketId);
    const faults: string[] = [];

    for (const field of fields) {
      for (const value of BAD_VALUES) {
        const { code } = await outcomeOf(send(agent, endpoint, { ...good(), [field]: value }));
        const mustRefuse = value === OPERATOR && hasBody(endpoint) && !route.includes(`:${field}`);
        if ((code && ERROR_STATUS[code] >= 500) || (mustRefuse && code !== 'invalid')) {
          faults.push(
            `${field} = ${JSON.stringify([value]).slice(0, 40)} gave ${code ?? 'success'}`,
          );
        }
      }
    }
    expect(faults).toEqual([]);
    if (hasBody(endpoint)) {
      expect((await outcomeOf(send(agent, endpoint, good(), '{"id":'))).code).toBe('invalid');
    }
  });
});
