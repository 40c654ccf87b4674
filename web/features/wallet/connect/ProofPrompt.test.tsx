import { expect, test } from 'vitest';
import type { Connected } from '../../../chain/connection.ts';
import {
  answer,
  aUser,
  callsTo,
  fill,
  refusal,
  renderUi,
  screen,
  seeText,
  waitFor,
} from '../../../testing/render.tsx';
import { finishProof } from './proof.ts';
import { ProofPrompt } from './ProofPrompt.tsx';

const connected = {
  address: '9xQeWvG816bUx9EPjHmaT23yvVM2ZWbrrpZb9PusVFin',
  wallet: { kind: 'phantom' },
} as Connected;

test('a proof that needs the password asks until it is right, with the same signature', async () => {
  const as = aUser();
  answer({
    'POST /api/user/wallet/proof'({ password }) {
      if (!password) return refusal('password_required', 'Enter your password');
      return password === 'right' ? as : refusal('wrong_password', 'The password is not correct');
    },
  });
  const user = renderUi(<ProofPrompt user={as} connected={connected} quiet />, { as });
  await finishProof(as, connected, 'signed');

  const field = await screen.findByLabelText('Password');
  const confirm = screen.getByRole<HTMLButtonElement>('button', { name: 'Add this wallet' });
  async function send(password: string) {
    await fill(user, field, password);
    await waitFor(() => expect(confirm.disabled).toBe(false));
    await user.click(confirm);
  }
  await send('');
  await seeText('Password is required');
  await send('wrong');
  await seeText('The password is not correct');
  await send('right');
  await waitFor(() => expect(field.isConnected).toBe(false));
  expect(callsTo('POST /api/user/wallet/proof').at(-1)).toMatchObject({ signature: 'signed' });
});
