import { expect, test } from 'vitest';
import {
  answer,
  aUser,
  callsTo,
  fill,
  networkError,
  refusal,
  renderUi,
  screen,
  toastText,
  waitFor,
} from '../../testing/render.tsx';
import { AuthSheet } from './AuthSheet.tsx';

test('login checks its fields, and explains each failure', async () => {
  const user = renderUi(<AuthSheet dialog={{ kind: 'login' }} open />);
  const email = await screen.findByLabelText('Email');
  async function submit(address: string, password: string) {
    await fill(user, email, address);
    await fill(user, screen.getByLabelText('Password'), password);
    await user.keyboard('{Enter}');
  }

  await user.click(screen.getByRole('button', { name: 'Log In' }));
  await screen.findByText('Email is required');
  screen.getByText('Password is required');
  await waitFor(() => expect(document.activeElement).toBe(email));
  await submit('ann@', 'wrong');
  await screen.findByText('Please enter a valid email address');
  expect(callsTo('POST /api/auth/login')).toEqual([]);

  answer({ 'POST /api/auth/login': refusal('invalid_credentials', 'Invalid email or password.') });
  await submit('ann@example.com', 'wrong');
  await waitFor(() => expect(toastText()).toBe('Login failedInvalid email or password.'));

  answer({ 'POST /api/auth/login': networkError });
  await submit('ann@example.com', 'right');
  await waitFor(() =>
    expect(toastText()).toBe('Login failedNetwork error occurred. Please try again.'),
  );

  answer({ 'POST /api/auth/login': aUser() });
  await submit('ann@example.com', 'right');
  await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
});
