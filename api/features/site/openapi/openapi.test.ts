// Real answers are checked against the document in api/http/table.test.ts, which calls every route.
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { endpoints } from '../../../shared/endpoints/index.ts';
import { describeApi } from './document.ts';

const document = describeApi('localnet', 'hunch.0a1b2c3d');
const { paths } = document;

test('a standard validator accepts the document, and every reference in it resolves', async () => {
  const validator = new Validator();
  const served = JSON.parse(JSON.stringify(document)) as Record<string, unknown>;
  expect(await validator.validate(served)).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  expect(() => validator.resolveRefs()).not.toThrow();
});

test('every route is in it, with a parameter for each part of its path', () => {
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { parameters }]) => {
      const inPath = parameters.filter((one) => one.in === 'path' && one.required);
      const filled = inPath.reduce((text, { name }) => text.replace(`{${name}}`, `:${name}`), path);
      return `${method.toUpperCase()} ${filled}`;
    }),
  );
  expect(routes.sort()).toEqual(
    Object.values(endpoints)
      .map(({ route }) => route)
      .sort(),
  );
  expect(describeApi('devnet', '').paths).not.toHaveProperty(['/api/practice/faucet']);
});

test('it tells who may call, what to send, and what comes back', () => {
  const { get: list, post: place } = paths['/api/orders']!;
  expect(place!.security).toEqual([{ apiKey: ['trade'] }, { session: [] }]);
  expect(paths['/api/withdrawals']!.post!.security).toEqual([{ session: [] }]);
  expect(place!.requestBody!.content!['application/json']!.schema).toMatchObject({
    required: ['id', 'marketId', 'outcome', 'side'],
    additionalProperties: false,
    properties: {
      id: { maxLength: 64 },
      side: { enum: ['buy', 'sell'] },
      position: { default: 'yes' },
    },
  });
  expect(list!.parameters).toContainEqual({
    name: 'limit',
    in: 'query',
    required: false,
    schema: { type: 'integer', minimum: 1, maximum: 500, default: 100 },
  });
  expect(list!.responses[200]).toMatchObject({
    headers: { Link: {} },
    content: { 'application/json': { schema: { items: { $ref: '#/components/schemas/Order' } } } },
  });
  expect(paths['/api/portfolio/export.csv']!.get!.responses[200]).toHaveProperty([
    'content',
    'text/csv',
  ]);
  expect(paths['/api/deposits']!.post!.responses).toHaveProperty('202');
  expect(paths['/api/logout']!.get!.responses).toHaveProperty('302');
});
