import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Authenticator } from '../../api/testing/authenticator.ts';
import { useMailbox } from '../../api/testing/mailbox.ts';
import { withdrawer } from '../../api/testing/withdrawer.ts';
import {
  checkAtEveryWidth,
  checkScreen,
  PASSWORD,
  PHONE,
  see,
  seeNo,
  toastOf,
  usd,
  useApp,
} from './harness.ts';
import { Phantom } from './phantom.ts';
import { isSettled } from './settled.ts';

const mailbox = useMailbox();
const { hunch, visit } = useApp({
  env: Object.assign(mailbox.env, {
    HUNCH_NEW_WALLET_WAIT_SECONDS: '86400',
    HUNCH_WITHDRAWAL_REVIEW_ABOVE: '100',
  }),
});

const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });
const field = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true });
const sheetOf = (page: Page) => page.getByRole('dialog');

test('a trader turns codes on, changes the password, forgets it and gets back in', async () => {
  const ann = await hunch.signUp();
  const { email } = ann.user;
  const { link } = await mailbox.take(email, /^Verify/);
  const page = await visit(link!.href, { as: ann, viewport: PHONE });
  const sheet = sheetOf(page);
  await see(page.getByRole('heading', { name: 'Your email is verified' }));
  expect(new URL(page.url()).hash).toBe('');

  await hunch.visitor.post(
    '/api/auth/login',
    { email, password: PASSWORD },
    { 'User-Agent': 'curl/8' },
  );
  await page.goto('/settings/security');
  await see(page.getByText('Verified', { exact: true }));
  await see(button(page, 'Sign out curl'));
  await checkAtEveryWidth(page, 'security');
  await button(page, 'Sign out curl').click();
  await seeNo(button(page, 'Sign out curl'));

  await button(page, 'Set up').click();
  await field(sheet, 'Password').fill(PASSWORD);
  await button(sheet, 'Continue').click();
  await see(sheet.getByRole('img', { name: /^QR code/ }));
  const app = new Authenticator(
    hunch,
    (await sheet.locator('code').innerText()).replace(/\s/g, ''),
  );
  await field(sheet, 'Code').fill(app.wrong());
  await button(sheet, 'Turn on').click();
  await see(sheet, 'That code is not correct');
  await checkScreen(page, 'two-factor setup');
  await field(sheet, 'Code').fill(app.next().replace(/^.../, '$& '));
  await button(sheet, 'Turn on').click();
  await see(sheet.getByRole('listitem'));
  const [recoveryCode] = await sheet.getByRole('listitem').allInnerTexts();
  await checkScreen(page, 'recovery codes');
  await page.goBack();
  await see(sheet.getByRole('listitem'), recoveryCode);
  await button(sheet, 'I have saved them').click();
  await see(page.getByText('10 recovery codes left'));

  await button(page, 'Change password').click();
  await field(sheet, 'Current password').fill(PASSWORD);
  await field(sheet, 'New password').fill('soon forgotten');
  await field(sheet, 'Code').fill(app.next());
  await button(sheet, 'Change password').click();
  await see(toastOf(page), 'Password changed');
  // Reads that are still on their way would be refused, and lead to the login by themselves.
  await seeNo(sheet);

  await page.goto('/api/logout');
  await page.goto('/api/login');
  await field(sheet, 'Email').fill(email);
  await field(sheet, 'Password').fill('soon forgotten');
  await button(sheet, 'Log In').click();
  await field(sheet, 'Code').fill(app.wrong());
  await button(sheet, 'Continue').click();
  await see(sheet, 'That code is not correct');
  await button(sheet, 'Go back').click();
  await sheet.getByRole('link', { name: 'Forgot password?' }).click();
  await button(page, 'Send link').click();
  await see(page.getByText('Check your inbox'));
  await checkScreen(page, 'ask for reset');

  const reset = (await mailbox.take(email, /^Reset/)).link!;
  const leaks: string[] = [];
  page.on('request', (request) => {
    const sent = request.url().split('#')[0]! + JSON.stringify(request.headers());
    if (sent.includes(reset.hash.slice(1))) leaks.push(sent);
  });
  await page.goto(reset.href);
  await field(page, 'New password').fill(PASSWORD);
  await button(page, 'Set password').click();
  await button(page, 'Use a recovery code').click();
  await field(page, 'Recovery code').fill(recoveryCode!);
  await button(page, 'Continue').click();
  await page.waitForURL('/settings/wallets');
  await see(page.getByText(`Signed in as ${email}`));
  expect(leaks).toEqual([]);

  // Whoever comes next finds neither the address nor the link in the tab's history.
  await button(page, 'Menu').click();
  await button(page, 'Sign Out').click();
  await see(button(page, 'Get Started'));
  while (new URL(page.url()).pathname !== '/reset-password') {
    // Not `goBack`, which fails when the app goes on past a closed sheet's entry.
    await page.evaluate(() => void setTimeout(() => history.back()));
    await expect.poll(() => isSettled(page)).toBe(true);
  }
  await see(field(page.locator('main'), 'Email'));
  for (const input of await field(page, 'Email').all()) expect(await input.inputValue()).toBe('');
});

test('a withdrawal waits, is approved by an operator, and is cancelled with its wallet', async () => {
  const { ann, wallet, withdraw } = await withdrawer(hunch, usd(500));
  await withdraw();
  const app = await Authenticator.of(hunch, ann);
  const phantom = new Phantom(wallet);
  const page = await visit('/portfolio', { prepare: phantom.install, viewport: PHONE });
  const sheet = sheetOf(page);
  await button(sheet, 'Sign in with Phantom').click();
  await field(sheet, 'Code').fill(app.next());
  await button(sheet, 'Continue').click();
  await button(page, /^Cancel \$10\.00/).click();
  await see(toastOf(page), 'Withdrawal cancelled');

  await button(page, 'Withdraw').click();
  await field(sheet, 'Amount').fill('200');
  await see(sheet, /will wait until .*, as the wallet is new, and for an operator's approval/);
  await field(sheet, 'Password').fill(PASSWORD);
  await field(sheet, 'Code').fill(app.next());
  await checkScreen(page, 'withdraw with hold');
  await button(sheet, 'Withdraw $200.00').click();
  await see(sheet, 'Withdrawal on hold');

  const desk = await visit('/operator?tab=money', { as: await hunch.operator() });
  await see(button(desk, 'Approve'));
  await button(desk, 'Approve').scrollIntoViewIfNeeded();
  await checkScreen(desk, 'held withdrawals');
  await button(desk, 'Approve').click();
  await sheetOf(desk).getByRole('textbox').fill('Known to us.');
  await button(sheetOf(desk), 'Approve $200.00').click();
  await see(toastOf(desk), 'Withdrawal approved');

  await page.goto('/settings/wallets');
  await see(page.getByText(/^It waits until .*, as the wallet is new\.$/));
  await checkScreen(page, 'wallets');
  await button(page, /^Remove /).click();
  await field(sheet, 'Password').fill(PASSWORD);
  await button(sheet, 'Remove wallet').click();
  await see(toastOf(page), 'Wallet removed');
  expect(phantom.dialogs).toEqual(['connect', 'signMessage']);
  await expect.poll(() => ann.cash()).toBe(usd(500));
});

test('a deposit limit and a break stop a bet before the wallet is asked', async () => {
  const [ann] = await Promise.all([hunch.signUp(), hunch.openMarket({ title: 'Will it snow?' })]);
  const page = await visit('/settings/limits', { as: ann, viewport: PHONE });
  const sheet = sheetOf(page);
  await button(page, 'Set daily limit').click();
  await sheet.getByRole('textbox').fill('$5');
  await button(sheet, 'Set limit now').click();
  await see(page.getByText('$0 of $5 used'));
  await ann.deposit(usd(12));
  await button(page, 'Change daily limit').click();
  await sheet.getByRole('textbox').fill('1,000');
  await button(sheet, 'Raise limit in 24 hours').click();
  await see(page.getByText(/^\$5 of \$5 used\. Rises to \$1,000 on/));
  await see(page.getByText('$7.00 of your cash can only be withdrawn'));
  await checkScreen(page, 'limits');

  await page.goto('/markets');
  await button(page, 'Bet Yes 50¢: Will it snow?').click();
  await see(sheet, 'Above your deposit limit');
  await field(sheet, 'Amount').fill('5');
  await seeNo(sheet.getByText('Above your deposit limit'));

  await page.goto('/settings/limits');
  await button(page, 'Take a break').click();
  await sheet.getByRole('combobox').selectOption('7 days');
  await field(sheet, 'Password').fill(PASSWORD);
  await button(sheet, 'Exclude me').click();
  await see(page.getByText('On a break'));
  await page.goto('/markets');
  await see(page.getByText(/^No buying until/));
  await expect.poll(() => button(page, 'Bet Yes 50¢: Will it snow?').isDisabled()).toBe(true);
});
