import { expect, test, vi } from 'vitest';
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
import { WithdrawForm } from './WithdrawForm.tsx';

const FIRST = '9xQeWvG816bUx9EPjHmaT23yvVM2ZWbrrpZb9PusVFin';
const SECOND = '4Nd1mBQtrMJVYVfKf2PJy9NZUZdTAsp7D4xWLs4gDB4T';

test('a withdrawal needs every field, and a refusal stays at its field until that changes', async () => {
  answer({
    'GET /api/portfolio': {
      ...{ cash: '12.5', reserved: '0', positionsValue: '0', poolsValue: '0', exitValue: '0' },
      ...{ realizedPnl: '0', unrealizedPnl: '0', realizableValue: '0', realizablePnl: '0' },
    },
    'POST /api/withdrawals'({ id, password, walletAddress }) {
      if (password !== 'right') return refusal('wrong_password', 'The password is not correct');
      const unsent = { txSignature: null, failureReason: null, hold: null };
      return { id, walletAddress, status: 'pending', amount: '12.5', ...unsent };
    },
  });
  const onAccepted = vi.fn();
  const proven = [FIRST, SECOND].map((address) => ({ address, proven: true }));
  const user = renderUi(
    <WithdrawForm {...{ proven, onAccepted }} saved={[]} onAddAddress={vi.fn()} />,
    {
      as: aUser({ twoFactor: { recoveryCodesLeft: 10 } }),
    },
  );
  const submit = screen.getByRole<HTMLButtonElement>('button', { name: /^Withdraw/ });

  await fill(user, screen.getByLabelText('Amount'), '13');
  await seeText('You have only $12.50 of cash');
  expect(submit.disabled).toBe(true);
  await user.click(screen.getByRole('button', { name: 'Max' }));
  await user.selectOptions(screen.getByLabelText('Send to'), SECOND);
  await fill(user, screen.getByLabelText('Password'), 'wrong');
  await user.click(submit);
  await waitFor(() => expect(screen.getByLabelText('Code').ariaInvalid).toBe('true'));
  expect(callsTo('POST /api/withdrawals')).toEqual([]);
  await fill(user, screen.getByLabelText('Code'), '123456');
  await user.click(submit);
  await seeText('The password is not correct');

  await fill(user, screen.getByLabelText('Password'), 'right');
  await waitFor(() => expect(screen.queryByText(/not correct/)).toBeNull());
  await user.click(submit);
  await waitFor(() => expect(onAccepted).toHaveBeenCalledOnce());
  expect(callsTo('POST /api/withdrawals').at(-1)).toMatchObject({
    amount: '12.5',
    walletAddress: SECOND,
    code: '123456',
  });
});
