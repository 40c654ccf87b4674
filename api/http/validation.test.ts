import { expect, test } from 'vitest';
import type { z } from 'zod';
import { endpoints } from '../shared/endpoints/index.ts';
import type { HunchError } from '../shared/errors.ts';
import { validate } from './validation.ts';

const order = { id: 'a', marketId: 'm', outcome: 'yes', side: 'buy', amount: '5' };

function refusalOf({ input }: { input: z.ZodType }, given: object) {
  try {
    return { accepted: validate(input, given) };
  } catch (error) {
    const { code, message, fields } = error as HunchError;
    return { code, message, fields };
  }
}

test.each([
  [{ id: undefined }, 'id', 'id is required'],
  [{ id: '  ' }, 'id', 'id is required'],
  [{ id: 'x'.repeat(65) }, 'id', 'id must be at most 64 characters long'],
  [{ id: 'a\0' }, 'id', 'id holds a character that is not text'],
  [{ marketId: { $ne: null } }, 'marketId', 'marketId must be text'],
  [{ side: undefined }, 'side', 'side must be one of: buy, sell'],
  [{ amount: '1.0000001' }, 'amount', 'amount has more than 6 decimal places'],
  [{ amount: -1 }, 'amount', 'amount cannot be negative'],
  [{ amount: [5] }, 'amount', 'amount must be a number, such as 12.50'],
  [{ limitprice: '0.5' }, 'limitprice', 'limitprice is not a known field'],
  [{ shares: '1' }, 'amount', 'Give exactly one of amount, shares and all'],
])('an order with %j is told what is wrong', (change, field, message) => {
  expect(refusalOf(endpoints.placeOrder, { ...order, ...change })).toEqual({
    code: 'invalid',
    message,
    fields: { [field]: message },
  });
});

test('every wrong field is listed by its dotted path, and the first is the message', () => {
  const market = { id: 'a', title: 7, liquidity: 9, outcomes: [{ name: 'Yes' }, {}, 'No'] };
  expect(refusalOf(endpoints.createMarket, market)).toMatchObject({
    message: 'title must be text',
    fields: {
      liquidity: 'liquidity must be at least 10',
      'outcomes.1.name': 'outcomes.1.name is required',
      'outcomes.2': 'outcomes.2 must be an object',
    },
  });
});

test("zod's own checks are put in plain words", () => {
  const call = { jsonrpc: '1.0', id: [], method: 'x'.repeat(65), params: [1, 2, 3, 4, 5] };
  expect(refusalOf(endpoints.relayRpc, call).fields).toEqual({
    jsonrpc: 'jsonrpc must be 2.0',
    id: 'id is not in a form that this field takes',
    method: 'method must be at most 64 characters long',
    params: 'params must be at most 4 items long',
  });
});

test('a flood of wrong fields gets a short answer', () => {
  const flood = Array.from({ length: 500 }, (_, n) => [String(n).padEnd(400, 'x'), 1] as const);
  const refusal = refusalOf(endpoints.placeOrder, { ...order, ...Object.fromEntries(flood) });
  expect(Object.keys(refusal.fields!)).toHaveLength(50);
  expect(JSON.stringify(refusal).length).toBeLessThan(12_000);
});

test.each(['1.5', '0', '501', 'ten'])('%j is no page size', (limit) => {
  expect(refusalOf(endpoints.listMarkets, { limit }).message).toBe(
    'limit must be a whole number from 1 to 500',
  );
});
