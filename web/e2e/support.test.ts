import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { addressOf, payAll } from '../../api/testing/custody.ts';
import { useMailbox } from '../../api/testing/mailbox.ts';
import { openSection, shownSection } from './console-scenes.ts';
import {
  checkAtEveryWidth,
  checkScreen,
  PASSWORD,
  PHONE,
  resize,
  see,
  seeNo,
  toastOf,
  usd,
  useApp,
} from './harness.ts';

const mailbox = useMailbox();
const { hunch, visit } = useApp({
  env: mailbox.env,
  // So that a deposit that nobody reports is missed.
  skippedJobs: [
    'watch-deposits',
    'watch-expected-addresses',
    'watch-all-addresses',
    'reconcile-treasury',
  ],
});

const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).last().click();
const fill = (page: Page, label: string, text: string) =>
  page.getByLabel(label, { exact: true }).fill(text);

test('an operator finds a missed deposit, credits it, and makes up for the wait', async () => {
  const [operator, market, ann, exchange, stranger] = await Promise.all([
    hunch.operator(),
    hunch.openMarket(),
    hunch.signUp({ cash: usd(40), email: 'ann@example.com' }),
    hunch.wallet(),
    hunch.wallet(),
  ]);
  await ann.buy(market, { amount: 10 });
  await operator.call('POST /api/operator/sports/house/funds', {
    id: 'stake',
    amount: 100,
    reason: 'For credits.',
  });
  const signature = await payAll(exchange, {
    [await addressOf(ann)]: usd(25),
    [stranger.address]: usd(3),
  });

  const page = await visit('/operator?tab=deposits', { as: operator });
  await fill(page, 'Signature or link', `0x${'ab'.repeat(32)}`);
  await press(page, 'Find out');
  await see(shownSection(page), 'another network');
  await fill(page, 'Signature or link', `https://solscan.io/tx/${signature}`);
  await press(page, 'Find out');
  await see(shownSection(page), 'Arrived, and not yet credited');
  await checkAtEveryWidth(page, 'support missed deposit');
  await press(page, 'Credit it now');
  await fill(page, 'Reason', 'She wrote in.');
  await press(page, 'Credit the deposit');
  await see(shownSection(page), `$25.00 was credited to @${ann.user.handle}`);

  await page.getByRole('link', { name: 'Open the account' }).click();
  await press(page, 'Give a credit');
  await fill(page, 'Amount', '5');
  await fill(page, 'Reason', 'For the wait.');
  await press(page, 'Give the credit');
  await see(page.getByRole('region', { name: 'Summary' }), '$60.00');
  await fill(page, 'New note', 'Her exchange pays in batches.');
  await press(page, 'Add note');
  await see(page.getByRole('region', { name: 'Notes' }).getByRole('listitem'), 'in batches');
  await checkAtEveryWidth(page, 'support account');
  const lists = {
    withdrawals: 'No withdrawals',
    trades: 'Buy',
    positions: 'Cost $10.00',
    sessions: 'with a password',
  };
  for (const [list, text] of Object.entries(lists)) {
    await press(page, list);
    await see(page.getByRole('region', { name: 'Activity' }), text);
  }

  await resize(page, PHONE);
  await page.getByRole('button', { name: /All sections/ }).click();
  await checkScreen(page, 'console sections');
  await openSection(page, 'Log');
  await see(shownSection(page), /Gave a credit[^]*Credited a missed deposit/);
  await page.getByLabel('Looks at accounts').click();
  await see(shownSection(page), 'its sessions');
});

test('a trader changes their email, downloads their data and closes the account', async () => {
  const [market, bob] = await Promise.all([hunch.openMarket(), hunch.signUp({ cash: usd(0.75) })]);
  const { id } = await bob.buy(market, { shares: 5, limitPrice: 0.1 });
  const page = await visit('/settings/security', { as: bob, viewport: PHONE });
  await press(page, 'Change email');
  await fill(page, 'New email', 'bob@example.com');
  await fill(page, 'Password', PASSWORD);
  await press(page, 'Request the change');
  await see(page.getByText('Moving to bob@example.com'));
  await checkScreen(page, 'email change');

  const { link } = await mailbox.take('bob@example.com', /new email/);
  const laptop = await visit(link!.pathname + link!.hash);
  await laptop.getByRole('main').getByRole('button', { name: 'Log in' }).click();
  await fill(laptop, 'Email', bob.user.email);
  await fill(laptop, 'Password', PASSWORD);
  await laptop.keyboard.press('Enter');
  await press(laptop, 'Confirm this address');
  await see(laptop.getByText('Signed in as bob@example.com'));

  await page.goto('/settings');
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download my data' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toContain('bob@example.com');
  await press(page, 'Close account');
  await see(page.getByRole('dialog'), 'You have 1 open order');
  await checkScreen(page, 'closing obstacles');
  await page.keyboard.press('Escape');
  await seeNo(page.getByRole('dialog'));

  await bob.call('DELETE /api/orders/:id', { id });
  await press(page, 'Close account');
  await fill(page, 'Password', PASSWORD);
  await checkScreen(page, 'closing');
  await press(page, 'Give up $0.75 and close');
  await see(toastOf(page), 'Your account is closed');
  await mailbox.take('bob@example.com', /was closed/);
  await seeNo(page.getByText('You are logged out'));
});
