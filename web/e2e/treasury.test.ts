import { expect, test } from 'vitest';
import { drainTreasurySol, setTreasuryFrozen } from '../../api/testing/treasury.ts';
import { checkAtEveryWidth, PASSWORD, see, seeNo, usd, useApp } from './harness.ts';
import { betButton, betDialog, dialogOf, openBet, press, scene } from './phantom-scenes.ts';

const app = useApp({ env: { HUNCH_LOG_LEVEL: 'fatal' } });
const { hunch } = app;

test('a frozen treasury shows in the console, and stops transfers but not bets from cash', async () => {
  const { page, market, wallet } = await scene(app, { cash: usd(5) });
  await setTreasuryFrozen(hunch, true);
  const consolePage = await app.visit('/operator?tab=money', { as: await hunch.operator() });
  await see(consolePage.getByText("The treasury's USDC account is frozen"));
  await seeNo(consolePage.getByText('Backed in full'));
  await checkAtEveryWidth(consolePage, 'frozen treasury');

  await consolePage.goto('/reserves');
  await see(consolePage.getByText('Frozen by the issuer'));
  await seeNo(consolePage.getByText('Backed in full'));
  await checkAtEveryWidth(consolePage, 'frozen reserves');

  await press(page, 'Deposit');
  const deposit = dialogOf(page, 'Deposit');
  await see(deposit, /Deposits are paused[^]*frozen/);
  expect(await deposit.getByRole('radio').count()).toBe(0);
  await checkAtEveryWidth(page, 'deposits paused');
  await press(deposit, 'Close');

  await openBet(page, market, '20');
  await see(betDialog(page), /Deposits are paused[^]*cannot take money from a wallet/);
  expect(await betButton(page).isDisabled()).toBe(true);
  await checkAtEveryWidth(page, 'bet with deposits paused');
  await betDialog(page).getByLabel('Amount').fill('5');
  await betButton(page).click();
  await seeNo(betDialog(page));
  expect(await wallet.usdc()).toBe(usd(100));

  await setTreasuryFrozen(hunch, false);
  hunch.advanceClock(60_000);
  await press(page, 'Deposit');
  await see(deposit.getByRole('button', { name: 'Deposit $100' }));
});

test('with no SOL a withdrawal says that it is delayed, and the next that it is over the limit', async () => {
  const { page } = await scene(app, { cash: usd(5) });
  await drainTreasurySol(hunch);
  const withdrawal = dialogOf(page, 'Withdraw');
  async function withdraw(prove: boolean) {
    await press(page.getByRole('banner'), /^Wallet /);
    await press(dialogOf(page, 'Wallet Connected'), 'Withdraw');
    if (prove) await press(withdrawal, 'Sign message');
    await withdrawal.getByLabel('Amount').fill('2');
    await withdrawal.getByLabel('Password').fill(PASSWORD);
    await press(withdrawal, 'Withdraw $2.00');
  }

  await withdraw(true);
  await see(withdrawal, /Withdrawal delayed[^]*run out of the SOL/);
  await checkAtEveryWidth(page, 'withdrawal delayed');
  await press(withdrawal, 'Keep browsing');
  await withdraw(false);
  await see(withdrawal, /once in 24 hours. You can withdraw again within 24 hours/);
  await checkAtEveryWidth(page, 'withdrawal limit');
});
