import { expect, test, vi } from 'vitest';
import { answer, aUser, fill, renderUi, screen, seeText, waitFor } from '../../testing/render.tsx';
import { ReauthenticationForm } from './ReauthenticationForm.tsx';

const button = (name: string) => screen.getByRole('button', { name });

function renderForm({ passkeys = 1, passkeyOrigin = location.origin, userAgent = 'Safari' } = {}) {
  const bytes = new ArrayBuffer(3);
  const response = { authenticatorData: bytes, clientDataJSON: bytes, signature: bytes };
  const credential = { id: 'key', rawId: bytes, response, getClientExtensionResults: () => ({}) };
  const get = vi.fn().mockResolvedValue(credential);
  vi.stubGlobal('PublicKeyCredential', vi.fn());
  vi.stubGlobal(
    'navigator',
    Object.create(navigator, {
      credentials: { value: { get } },
      userAgent: { value: userAgent },
      onLine: { value: true },
    }),
  );
  answer({
    'POST /api/user/passkeys/challenge': {
      ...{ challenge: 'abcd', timeout: 1, rpId: 'localhost' },
      ...{ allowCredentials: [], userVerification: 'required' },
    },
  });
  const onSubmit = vi.fn().mockResolvedValue(null);
  const user = renderUi(<ReauthenticationForm onSubmit={onSubmit} submitLabel="Go" />, {
    as: aUser({ passkeys, twoFactor: { recoveryCodesLeft: 10 } }),
    site: { passkeyOrigin },
  });
  return { user, get, onSubmit };
}

test('a passkey leads, the password is a tap away, and only the chosen one is sent', async () => {
  const { user, get, onSubmit } = renderForm();
  get.mockRejectedValueOnce(new DOMException('', 'NotAllowedError'));
  await user.click(button('Go'));
  await seeText('No passkey was used');

  await user.click(button('Use password'));
  expect(screen.queryByText(/No passkey was used/)).toBeNull();
  await fill(user, screen.getByLabelText('Password'), 'secret');
  await user.click(button('Go'));
  await waitFor(() => expect(screen.getByLabelText('Code').ariaInvalid).toBe('true'));
  await fill(user, screen.getByLabelText('Code'), '123456');
  await user.click(button('Go'));
  await waitFor(() =>
    expect(onSubmit.mock.calls).toEqual([[{ password: 'secret', code: '123456' }]]),
  );

  await user.click(button('Use passkey'));
  await user.click(button('Go'));
  await waitFor(() => expect(onSubmit).toHaveBeenCalledTimes(2));
  expect(onSubmit).toHaveBeenLastCalledWith({ passkey: expect.objectContaining({ id: 'key' }) });
});

test.each([
  ['the account has none', { passkeys: 0 }],
  ['Hunch is at another address', { passkeyOrigin: 'https://hunch.example' }],
  ["the browser is Phantom's", { userAgent: 'Mozilla/5.0 (iPhone) Phantom/ios' }],
])('passkeys are left out where %s', (_, options) => {
  renderForm(options);
  screen.getByLabelText('Password');
  expect(screen.queryByText(/passkey/)).toBeNull();
});
