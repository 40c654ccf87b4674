import { expect, test } from 'vitest';
import { WriteError } from '#shared/client/writes';
import { describeFailure } from './explainError.ts';

test('only a write that is sure to have done nothing is titled as failed', () => {
  expect(describeFailure('Login failed', new TypeError('Failed to fetch'), 'Try again.')).toEqual({
    title: 'Login failed',
    description: 'Try again.',
  });
  expect(describeFailure('Login failed', new WriteError('Hunch cannot tell.'))).toEqual({
    title: 'Not confirmed',
    description: 'Hunch cannot tell.',
  });
});
