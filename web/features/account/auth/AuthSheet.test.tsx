import type { UserEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { DialogHost } from '../../../app/DialogHost.tsx';
import { openDialog } from '../../../data/dialogs.ts';
import {
  answer,
  aUser,
  callsTo,
  fill,
  networkError,
  refusal,
  renderUi,
  screen,
  seeText,
  toastText,
  waitFor,
} from '../../../testing/render.tsx';

const button = (name: string) => screen.getByRole('button', { name });
const field = (label: string) => screen.getByLabelText<HTMLInputElement>(label);
const seeToast = (text: string) => waitFor(() => expect(toastText()).toBe(text));

async function openLogin() {
  const user = renderUi(<DialogHost />);
  openDialog({ kind: 'login' });
  await screen.findByRole('dialog', { name: 'Welcome Back' });
  await waitFor(() => expect(document.activeElement).toBe(field('Email')));
  return user;
}

async function submit(user: UserEvent, email: string, password: string) {
  await fill(user, field('Email'), email);
  await fill(user, field('Password'), password);
  await user.keyboard('{Enter}');
}

test('login checks its fields, and editing one clears its message', async () => {
  const user = await openLogin();
  await user.click(button('Log In'));
  await seeText(/Email is required.*Password is required/);
  await waitFor(() => expect(document.activeElement).toBe(field('Email')));
  expect(field('Email').autocomplete).toBe('username');

  await fill(user, field('Email'), 'ann@');
  await waitFor(() => expect(field('Email').getAttribute('aria-invalid')).not.toBe('true'));
  expect(screen.queryByText('Email is required')).toBeNull();
  screen.getByText('Password is required');
  await submit(user, 'ann@', 'wrong');
  await seeText('Please enter a valid email address');
  expect(callsTo('POST /api/auth/login')).toEqual([]);

  await user.click(button('Show characters'));
  expect(field('Password')).toMatchObject({ type: 'text', autocomplete: 'current-password' });
});

test('login explains each failure, and success takes the explanation away', async () => {
  const user = await openLogin();
  answer({ 'POST /api/auth/login': refusal('invalid_credentials', 'Invalid email or password.') });
  await submit(user, 'ann@example.com', 'wrong');
  await seeToast('Login failedInvalid email or password.');

  answer({ 'POST /api/auth/login': networkError });
  await submit(user, 'ann@example.com', 'right');
  await seeToast('Login failedNetwork error occurred. Please try again.');

  answer({ 'POST /api/auth/login': aUser() });
  await submit(user, 'ann@example.com', 'right');
  await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
  expect(toastText()).toBe('');
});

test('a wrong code is marked at its field, and going back keeps what was typed', async () => {
  const user = await openLogin();
  answer({
    'POST /api/auth/login': ({ code }) =>
      code ? refusal('wrong_code', 'That code is wrong') : refusal('code_required', 'Give a code'),
  });
  await submit(user, 'ann@example.com', 'right');
  await fill(user, await screen.findByLabelText('Code'), '123456');
  await user.click(button('Continue'));
  await seeText('That code is wrong');
  expect(field('Code').getAttribute('aria-invalid')).toBe('true');

  answer({ 'POST /api/auth/login': networkError });
  await user.click(button('Continue'));
  await seeText('Network error occurred');
  expect(callsTo('POST /api/auth/login').at(-1)).toEqual({
    email: 'ann@example.com',
    password: 'right',
    code: '123456',
  });

  await user.click(button('Go back'));
  expect([field('Email').value, field('Password').value]).toEqual(['ann@example.com', 'right']);
});

test('sign-up keeps the address from login, checks its fields and explains each failure', async () => {
  const user = await openLogin();
  await fill(user, field('Email'), 'bo@example.com');
  for (const name of ['Sign Up', 'Log In', 'Sign Up']) await user.click(button(name));
  screen.getByRole('dialog', { name: 'Create Your Account' });
  expect(field('Email').value).toBe('bo@example.com');
  expect(field('Password').autocomplete).toBe('new-password');

  await submit(user, '', '');
  await seeText(/Email is required.*Password is required/);
  await submit(user, 'bo', '1234567');
  await seeText(/Please enter a valid email address.*Password must be at least 8 characters long/);

  for (const [failure, explanation] of [
    [networkError, 'Network error occurred. Please try again.'],
    [Response.json({}, { status: 400 }), 'Please check your information and try again.'],
  ] as const) {
    answer({ 'POST /api/auth/signup': failure });
    await submit(user, 'bo@example.com', 'long enough');
    await seeToast(`Account Setup Issue${explanation}`);
  }
});

test('an invite-only venue asks for the code, and shows a refusal at its field', async () => {
  answer({
    'POST /api/auth/signup': refusal('invitation_required', 'This invitation has expired.'),
  });
  const user = renderUi(<DialogHost />, { site: { signUp: 'invite_only' } });
  openDialog({ kind: 'signup' });
  await screen.findByLabelText('Invitation code');
  await submit(user, 'ann@example.com', 'a long password');
  await seeText('Enter your code.');
  expect(callsTo('POST /api/auth/signup')).toEqual([]);

  await fill(user, field('Invitation code'), 'abcde fghjk');
  await user.keyboard('{Enter}');
  await seeText('This invitation has expired.');
  expect(field('Invitation code').getAttribute('aria-invalid')).toBe('true');
  expect(callsTo('POST /api/auth/signup')).toMatchObject([{ invitationCode: 'abcde fghjk' }]);
});
