import { expect, test } from 'vitest';
import { NodeFaults } from '../../api/testing/node-faults.ts';
import { withdrawer } from '../../api/testing/withdrawer.ts';
import { checkAtEveryWidth, see, seeNo, usd, useApp } from './harness.ts';

const faults = new NodeFaults();
const { hunch, visit } = useApp({ wrapTransport: faults.wrapTransport });

test('an operator sees a missed deposit and dust, and records a payout that the node has lost', async () => {
  const [operator, { ann, wallet, withdraw, look }, payer] = await Promise.all([
    hunch.operator(),
    withdrawer(hunch),
    hunch.wallet(),
  ]);
  const { chain, wake } = hunch.deps;
  for (const amount of [1n, 2n]) await payer.transfer(chain.depositAddress, amount);
  await expect
    .poll(() => operator.call('GET /api/operator/suspense', { dust: true }))
    .toHaveLength(2);
  faults.hole((await chain.rpc.finalizedBlock()).absoluteSlot + 1);
  await ann.pay(payer, usd(25));
  await withdraw();
  await expect.poll(() => wallet.usdc()).toBe(usd(11));
  chain.practice!.local!.advance(151);
  await expect
    .poll(
      async () => {
        hunch.advanceClock(30_000);
        wake('reconcile-treasury');
        return (await operator.call('GET /api/operator/treasury')).unexplainedSurplus;
      },
      { interval: 500 },
    )
    .toBe('15');

  const page = await visit('/operator?tab=money', { as: operator });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await see(page.getByText('A deposit has not been credited'));
  await see(page.getByRole('region', { name: 'Withdrawals' }), /\$10\.00\s+In doubt/);
  await see(page.getByText('Dust: 2 transfers under $0.10, 0.000003 USDC in all'));
  await seeNo(button('Find its owner'));
  await button('Show dust').click();
  await see(button('Find its owner').first());
  await checkAtEveryWidth(page, 'console doubt');

  await button('It was paid').click();
  await page.getByLabel('Reason', { exact: true }).fill('The explorer shows it.');
  await button('Record as paid').click();
  await see(page.getByText('No withdrawal is waiting'));
  expect(await look()).toMatchObject({ status: 'completed' });

  faults.heal();
  await expect
    .poll(() => {
      hunch.advanceClock(30_000);
      wake('reconcile-treasury');
      return ann.cash();
    })
    .toBe(usd(65));
});
