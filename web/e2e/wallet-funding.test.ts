import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { NodeFaults, unreachable } from '../../api/testing/node-faults.ts';
import { checkAtEveryWidth, PASSWORD, see, seeNo, toastOf, useApp, usd } from './harness.ts';
import { devnet, dialogOf, historyOf, press, scene } from './phantom-scenes.ts';

const app = useApp();

async function openWithdrawal(page: Page) {
  await press(page.getByRole('banner'), /^Wallet /);
  await press(dialogOf(page, 'Wallet Connected'), 'Withdraw');
  return dialogOf(page, 'Withdraw');
}

test('on devnet a deposit becomes cash, and a withdrawal is pending until it is final', async () => {
  const faults = new NodeFaults();
  const onRamp = 'https://ramp.example/buy';
  const venue = await devnet({
    wrapTransport: faults.wrapTransport,
    env: { HUNCH_ONRAMP_URL: onRamp },
  });
  const { page, trader, wallet } = await scene(app, { venue });
  await press(page, 'Deposit');
  const deposit = dialogOf(page, 'Deposit');
  await deposit.getByRole('radio', { name: 'Card or bank' }).check();
  expect(await deposit.getByRole('link', { name: 'Buy USDC' }).getAttribute('href')).toBe(onRamp);
  await deposit.getByRole('radio', { name: 'Wallet' }).check();
  await see(deposit, '100.00 USDC');
  await checkAtEveryWidth(page, 'deposit');
  await deposit.getByLabel('Amount').fill('0');
  await see(deposit, 'Transfer amount must be positive');
  await deposit.getByLabel('Amount').fill('40.5');
  await press(deposit, 'Deposit $40.50');
  await see(toastOf(page), /Deposit complete\s+Your 40\.50 USDC is now cash/);
  await seeNo(deposit);

  const withdrawal = await openWithdrawal(page);
  await see(withdrawal, 'Withdrawals go only to a wallet that you have proven');
  await press(withdrawal, 'Sign message');
  await withdrawal.getByLabel('Amount').fill('30');
  await withdrawal.getByLabel('Password').fill(PASSWORD);
  faults.set('sendTransaction', unreachable);
  await press(withdrawal, 'Withdraw $30.00');
  await see(withdrawal, /Withdrawal pending[^]*View on explorer/);
  expect(await wallet.usdc()).toBe(usd('59.5'));
  faults.heal();
  await see(withdrawal, /Withdrawal completed\s+30\.00 USDC has reached/);
  await checkAtEveryWidth(page, 'withdrawal completed');

  const [{ txSignature } = {}] = await trader.call('GET /api/portfolio/transactions');
  expect(
    await withdrawal.getByRole('link', { name: 'View on explorer' }).getAttribute('href'),
  ).toBe(`https://explorer.solana.com/tx/${txSignature!}?cluster=devnet`);
  expect(await wallet.usdc()).toBe(usd('89.5'));
  expect(await venue.audit()).toEqual([]);
});

test('a withdrawal checks its fields, and one whose answer is lost is paid once', async () => {
  const { page, trader, wallet } = await scene(app, { cash: usd('12.345678') });
  const withdrawal = await openWithdrawal(page);
  await press(withdrawal, 'Sign message');
  const amount = withdrawal.getByLabel('Amount');
  await amount.fill('13');
  await see(withdrawal, 'You have only $12.34 of cash');
  await amount.fill('.5');
  await see(withdrawal, 'Withdraw at least $1, or all of your cash');
  await press(withdrawal, 'Max');
  expect(await amount.inputValue()).toBe('12.345678');
  await withdrawal.getByLabel('Password').fill('not my password');
  await press(withdrawal, 'Withdraw $12.34');
  await see(withdrawal, 'The password is not correct.');
  await checkAtEveryWidth(page, 'withdraw');

  await withdrawal.getByLabel('Password').fill(PASSWORD);
  await page.route('**/api/withdrawals', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await press(withdrawal, 'Withdraw $12.34');
  await see(withdrawal, /Withdrawal completed\s+12\.345678 USDC/);
  expect(await historyOf(trader)).toEqual(['deposit 12.345678', 'withdrawal 12.345678']);
  expect(await wallet.usdc()).toBe(usd('112.345678'));
});

test('the deposit address is read anew at each opening, and hidden when that fails', async () => {
  const { page, trader } = await scene(app, { prepare: undefined });
  const deposit = dialogOf(page, 'Deposit');
  const { address: depositAddress } = await trader.call('GET /api/user/deposit-address');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(page, 'Deposit');
  await deposit.getByRole('radio', { name: 'Exchange' }).check();
  await press(deposit, 'Copy address');
  await see(deposit.getByRole('button', { name: 'Copied' }));
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(depositAddress);
  await press(deposit, 'Close');

  await page.route('**/api/solana/config', (route) => route.abort());
  await press(page, 'Deposit');
  await deposit.getByRole('radio', { name: 'Exchange' }).check();
  await see(deposit, 'Unable to verify platform security settings');
  expect(await deposit.innerText()).not.toContain(depositAddress);
});
