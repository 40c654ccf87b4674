import { expect, test } from 'vitest';
import { describeEnd } from './describeEnd.ts';

test.each([
  ['POST /api/auth/login', 'log in again'],
  ['POST /api/withdrawals', 'may not have paid it'],
  ['POST /api/markets/:marketId/liquidity/withdrawal', 'Your notice was given'],
  ['POST /api/stops', 'no need to repeat it'],
] as const)('the end of %s claims no more than is known', (route, words) => {
  const outcome = { state: 'answered', status: 200, body: {} } as const;
  const { description } = describeEnd({ key: 'key', route, accountId: null, sentAt: 0, outcome });
  expect(description).toContain(words);
});
