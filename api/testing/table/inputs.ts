// Good and bad input for any route, worked out from its schema.
import { randomBytes, randomUUID } from 'node:crypto';
import { Keypair } from '@solana/web3.js';
import bs58 from 'bs58';
import { z } from 'zod';
import type { Endpoint } from '../../shared/endpoints/endpoint.ts';
import type { JsonSchema } from '../../shared/openapi.ts';
import { sheetOf } from '../sheets.ts';
import { PASSWORD } from '../trader.ts';

export type Fields = Record<string, unknown>;

const OPERATORS: unknown[] = [{ $ne: null }, { $where: 'true' }, { toString: 1, valueOf: 1 }];
const BAD_AMOUNTS = [-1, '-0.01', 1e308, 2 ** 53, '1'.repeat(30), 1e-7, '0.0000001', 'NaN'];
const WRONG_TYPES: unknown[] = [undefined, ['a', 'b'], true, null, 0];
export const BAD_VALUES: unknown[] = [
  ...[...WRONG_TYPES, [], [[[[[[{}]]]]]], {}, ...OPERATORS, ...BAD_AMOUNTS],
  ...['', ' ', '\0', '\ud800', '__proto__', 'constructor', '(.*', '$where', 'x'.repeat(6_000)],
  ...['0000-01-01T00:00:00Z', '9999-12-31T23:59:59-23:59'],
];

/** For the fields whose schema does not tell what passes. */
const plausible = (): Fields => ({
  email: `${randomUUID()}@example.com`,
  password: PASSWORD,
  newPassword: PASSWORD,
  code: '123456',
  data: 'R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs=',
  walletAddress: bs58.encode(randomBytes(32)),
  address: Keypair.generate().publicKey.toBase58(),
  signature: bs58.encode(randomBytes(64)),
  txSignature: bs58.encode(randomBytes(64)),
  method: 'getAccountInfo',
  endDate: new Date(Date.now() + 86_400_000).toISOString(),
  createdAt: new Date().toISOString(),
  at: new Date().toISOString(),
  liquidity: '10',
  file: Buffer.from(sheetOf([{ liquidity: '10' }])).toString('base64'),
  timeZone: 'UTC',
  firstEnd: new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 16),
  slug: 'weather',
  into: 'economics',
  slugs: ['economics'],
  emoji: '🌦️',
  tags: ['rain'],
  poolSize: '10',
  cap: '10',
  outcome: 'yes',
  amount: '10',
  limitPrice: '0.1',
  rate: '0',
  seconds: 3_600,
});

/** The same, but sent only where they are required, since elsewhere they narrow a list. */
const IF_REQUIRED: Fields = { category: 'economics' };

const choicesOf = (schema: JsonSchema) => schema.anyOf ?? schema.oneOf ?? [];
const fieldsOf = (schema: JsonSchema) =>
  Object.entries((schema.properties ?? {}) as Record<string, JsonSchema>);
const isAmount = (schema: JsonSchema): boolean =>
  schema.format === 'decimal' || choicesOf(schema).some(isAmount);
const isScalar = (schema: JsonSchema): boolean =>
  schema.type
    ? schema.type !== 'object'
    : choicesOf(schema).length > 0 && choicesOf(schema).every(isScalar);

function sample(schema: JsonSchema, known: Fields): unknown {
  const [choice] = choicesOf(schema);
  if (isAmount(schema)) return '0.4';
  if (choice) return sample(choice, known);
  if (schema.type === 'array') {
    const length = schema.minItems ?? 1;
    return Array.from({ length }, () => sample(schema.items as JsonSchema, known));
  }
  if (schema.type === 'integer' || schema.type === 'number')
    return Math.max(schema.minimum ?? 1, 1);
  if (schema.type === 'boolean') return true;
  if (schema.type !== 'object') {
    return schema.const ?? schema.enum?.[0] ?? randomUUID().slice(0, schema.maxLength);
  }
  const given = fieldsOf(schema).filter(
    ([name]) => name in known || schema.required?.includes(name),
  );
  return Object.fromEntries(
    given.map(([name, field]) => [name, known[name] ?? IF_REQUIRED[name] ?? sample(field, known)]),
  );
}

/** Somewhere in an input, at any depth, where a value can be put. */
export interface Place {
  path: string;
  schema: JsonSchema;
  /** A whole input that is good but for this. */
  holding: (value: unknown) => unknown;
}

function placesWithin(schema: JsonSchema, known: () => Fields): Place[] {
  const at = (step: string, inner: JsonSchema, wrap: (value: unknown) => unknown): Place[] => [
    { path: step, schema: inner, holding: wrap },
    ...placesWithin(inner, known).map((place) => ({
      ...place,
      path: `${step}.${place.path}`,
      holding: (value: unknown) => wrap(place.holding(value)),
    })),
  ];
  const good = () => sample(schema, known());
  const { items, additionalProperties: values } = schema;
  return [
    ...choicesOf(schema).flatMap((choice) => placesWithin(choice, known)),
    ...fieldsOf(schema).flatMap(([name, field]) =>
      at(name, field, (value) => ({ ...(good() as Fields), [name]: value })),
    ),
    ...(items
      ? at('0', items as JsonSchema, (value) => [value, ...(good() as unknown[]).slice(1)])
      : []),
    ...(values ? at('yes', values as JsonSchema, (value) => ({ yes: value })) : []),
  ];
}

const schemaOf = ({ input }: Endpoint) => z.toJSONSchema(input, { io: 'input' });

/** Passes validation, so that one bad value at a time can get as far as it can. */
export function goodInput(endpoint: Endpoint, known: Fields = {}): Fields {
  return sample(schemaOf(endpoint), { ...plausible(), ...known }) as Fields;
}

export function placesIn(endpoint: Endpoint, known: Fields = {}): Place[] {
  return placesWithin(schemaOf(endpoint), () => ({ ...plausible(), ...known }));
}

export const hasBody = ({ route }: Endpoint) => !/^(GET|DELETE) /.test(route);

/** What no route may accept here, whatever its own rules. In a URL, an operator is only text. */
export function neverGood(endpoint: Endpoint, { path, schema }: Place): unknown[] {
  const isInBody = hasBody(endpoint) && !endpoint.route.includes(`:${path}`);
  return [
    ...(isInBody && isScalar(schema) ? OPERATORS : []),
    ...(isAmount(schema) ? BAD_AMOUNTS : []),
  ];
}

/**
 * Every bad value meets the route's schema here. Those that it refuses all end alike, so to keep
 * the test quick only three of them also go through HTTP.
 */
export function worthSending(endpoint: Endpoint, place: Place): unknown[] {
  // A URL spells each as text, and as text many are alike.
  const values = hasBody(endpoint)
    ? BAD_VALUES
    : BAD_VALUES.filter((value) => typeof value === 'string' || WRONG_TYPES.includes(value));
  const passes = (value: unknown) => endpoint.input.safeParse(place.holding(value)).success;
  return [...values.filter(passes), ...values.filter((value) => !passes(value)).slice(0, 3)];
}
