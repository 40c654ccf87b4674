import { expect, test } from 'vitest';
import {
  emailProblem,
  handleProblem,
  newPasswordProblem,
  normaliseHandle,
  passwordProblem,
} from './credentials.ts';

test.each([' Ann@X.com ', 'a+bets@mail.example.co.uk', "o'neil@example.org", 'zoë@bücher.example'])(
  '%j is an e-mail address',
  (email) => {
    expect(emailProblem(email)).toBeUndefined();
  },
);

test.each([
  'ann',
  'ann@x',
  '@x.com',
  'ann@@x.com',
  'ann@x..com',
  'ann@x.com.',
  'a nn@x.com',
  'ann\0@x.com',
  'ann\u200b@x.com',
  `${'a'.repeat(250)}@x.com`,
])('%j is not an e-mail address', (email) => {
  expect(emailProblem(email)).toBe('Please enter a valid email address');
});

test('an empty field is called required', () => {
  expect(emailProblem('  ')).toBe('Email is required');
  expect(passwordProblem('')).toBe('Password is required');
  expect(newPasswordProblem('')).toBe('Password is required');
});

test('a new password has 8 to 256 characters, but a short one may be tried at login', () => {
  expect(newPasswordProblem('1234567')).toBe('Password must be at least 8 characters long');
  expect(newPasswordProblem('12345678')).toBeUndefined();
  expect(newPasswordProblem('x'.repeat(256))).toBeUndefined();
  expect(newPasswordProblem('x'.repeat(257))).toBe('Password must be at most 256 characters long');
  expect(passwordProblem('1234567')).toBeUndefined();
});

test('a handle may be typed with its @ and in any case', () => {
  expect(normaliseHandle(' @Keen_Otter-1 ')).toBe('keen_otter-1');
  expect(handleProblem(' @Keen_Otter-1 ')).toBeUndefined();
});

test.each([
  ['@ab', '3 to 24 characters'],
  ['x'.repeat(25), '3 to 24 characters'],
  ['two words', 'only letters, digits'],
  ['ann@x.com', 'only letters, digits'],
  ['\u0430dmin', 'only letters, digits'],
])('the handle %j is refused', (handle, cause) => {
  expect(handleProblem(handle)).toContain(cause);
});
