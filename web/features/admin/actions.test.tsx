import { useState } from 'react';
import { expect, test } from 'vitest';
import { QUEUE_KINDS } from '#shared/controls';
import { OTHER_QUEUE_NAMES } from '#shared/operator-queues';
import type { AccountView, HeldWithdrawalView, WorkloadView } from '#shared/views';
import {
  aMarket,
  answer,
  aUser,
  callsTo,
  fill,
  refusal,
  renderUi,
  screen,
  seeText,
  toastText,
} from '../../testing/render.tsx';
import { ActionButton } from '../community/index.ts';
import { AmendButton } from '../create/index.ts';
import { RulingButton } from '../resolution/index.ts';
import { holdAction } from './actions.ts';
import { ConsoleBadge } from './ConsoleBadge.tsx';
import { Money } from './treasury/Money.tsx';

const as = aUser({ role: 'operator' });
const createdAt = '2027-01-01T00:00:00.000Z';
const withdrawal = {
  id: 'w',
  handle: 'ann',
  amount: '2000',
  walletAddress: 'A'.repeat(44),
  createdAt,
};

async function act(user: ReturnType<typeof renderUi>, label: string) {
  await user.click(await screen.findByText(label));
  await fill(user, await screen.findByLabelText(/^Reason/), 'Checked.');
}

const submit = (user: ReturnType<typeof renderUi>) =>
  user.click(document.querySelector('button[type=submit]')!);

test('an approval that fails says so, even once its row has left the list', async () => {
  const hold = { newWalletUntil: null, awaitsOperator: true };
  let held: HeldWithdrawalView[] = [{ ...withdrawal, walletProvenAt: null, hold }];
  answer({
    'GET /api/operator/held-withdrawals': () => held,
    'POST /api/operator/withdrawals/:id/approve'() {
      held = [];
      return refusal('not_held', 'This withdrawal is no longer held.');
    },
  });
  const user = renderUi(<Money />, { as });
  await act(user, 'Approve');
  await submit(user);
  await seeText('Nothing is on hold');
  await expect.poll(toastText).toMatch(/Not done: Approve this withdrawal.*no longer held/);
});

test.each(['Amend', 'Resolve market'])(
  '%s says that it failed after its row left',
  async (label) => {
    const market = aMarket();
    let reply: ((response: Response) => void) | undefined;
    const route =
      label === 'Amend' ? 'PATCH /api/markets/:marketId' : 'POST /api/markets/:marketId/resolution';
    answer({ [route]: () => new Promise<Response>((resolve) => (reply = resolve)) });
    function Row() {
      const [isListed, setListed] = useState(true);
      const Button = label === 'Amend' ? AmendButton : RulingButton;
      return (
        <>
          <button onClick={() => setListed(false)}>Refresh</button>
          {isListed && <Button market={market} />}
        </>
      );
    }
    const user = renderUi(<Row />, { as });
    await act(user, label);
    if (label === 'Amend') await fill(user, screen.getByLabelText(/^Question/), 'Will it sail?');
    else
      for (const box of [/^Yes/i, /^This is final/]) await user.click(screen.getByLabelText(box));
    await submit(user);
    await expect.poll(() => callsTo(route)).toHaveLength(1);

    await user.click(screen.getByText('Refresh'));
    reply!(refusal('already_resolved', 'This market is already resolved.'));
    await expect.poll(toastText).toMatch(/Not done: .*already resolved/);
  },
);

test('a withdrawal that was tried and refunded is no success', async () => {
  const progress = { attempts: 5, txSignature: null, earlierSignatures: [], stuck: true };
  answer({
    'GET /api/operator/withdrawals': [{ ...withdrawal, ...progress, inDoubt: false, why: '' }],
    'POST /api/operator/withdrawals/:id/retry': { status: 'failed' },
  });
  const user = renderUi(<Money />, { as });
  await act(user, 'Try now');
  await submit(user);
  await expect.poll(toastText).toMatch(/It was not paid/);
});

test('a hold is for the time that the operator chooses', async () => {
  const account = { id: 'ann', handle: 'ann', email: null } as AccountView;
  const user = renderUi(<ActionButton action={holdAction(account)} />, { as });
  await act(user, 'Hold withdrawals');
  await user.click(screen.getByLabelText('3 days'));
  await submit(user);
  await expect
    .poll(() => callsTo('POST /api/operator/accounts/:accountId/hold-withdrawals'))
    .toEqual([{ accountId: 'ann', hours: 72, reason: 'Checked.' }]);
});

test('the badge counts every queue but the halted markets', async () => {
  const workload = {
    ...Object.fromEntries(OTHER_QUEUE_NAMES.map((name) => [name, 1])),
    markets: {
      ...Object.fromEntries(QUEUE_KINDS.map((kind) => [kind, 0])),
      disputed: 100,
      halted: 7,
    },
    dust: { count: 3, amount: '0.01' },
  };
  answer({ 'GET /api/operator/workload': workload as WorkloadView });
  renderUi(<ConsoleBadge />, { as });
  const badge = await screen.findByTitle('Waiting in the operator console');
  expect(badge.textContent).toBe(String(100 + OTHER_QUEUE_NAMES.length));
});
