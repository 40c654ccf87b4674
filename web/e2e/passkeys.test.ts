import { expect, test } from 'vitest';
import { Authenticator } from '../../api/testing/authenticator.ts';
import { withdrawer } from '../../api/testing/withdrawer.ts';
import {
  checkAtEveryWidth,
  checkScreen,
  PASSWORD,
  see,
  seeNo,
  toastOf,
  useApp,
  usd,
} from './harness.ts';
import { addAuthenticator, atLocalhost, localhostOf } from './passkey-scenes.ts';
import { betDialog, dialogOf, ON_A_PHONE, openBet, press } from './phantom-scenes.ts';

const { hunch, visit } = useApp();

test('a passkey is offered after the first bet, signs in, withdraws and is removed', async () => {
  const [{ ann, wallet }, market] = await Promise.all([withdrawer(hunch), hunch.openMarket()]);
  const app = await Authenticator.of(hunch, ann);
  let device!: Awaited<ReturnType<typeof addAuthenticator>>;
  const page = await visit('/markets', {
    ...{ ...ON_A_PHONE, baseURL: localhostOf(hunch), as: atLocalhost(ann) },
    prepare: async (opened) => (device = await addAuthenticator(opened)),
  });

  await openBet(page, market);
  await press(betDialog(page), 'Bet $10');
  const offer = dialogOf(page, 'Skip the password next time');
  await see(offer);
  await checkScreen(page, 'passkey offer');
  await press(offer, 'Add a passkey');
  await offer.getByLabel('Password').fill(PASSWORD);
  await offer.getByLabel('Code').fill(app.next());
  await device.unlocks(false);
  await press(offer, 'Create passkey');
  await see(offer, 'No passkey was created');
  await device.unlocks(true);
  await press(offer, 'Try again');
  await see(toastOf(page), 'Passkey added');

  await page.goto('/api/logout');
  await page.goto('/portfolio');
  await see(dialogOf(page, 'Welcome Back'), 'Sign in with a passkey');
  await checkScreen(page, 'login with a passkey');
  await press(page, 'Sign in with a passkey');
  await press(page.getByRole('main'), 'Withdraw');
  const withdrawal = dialogOf(page, 'Withdraw');
  await withdrawal.getByLabel('Amount').fill('5');
  await checkAtEveryWidth(page, 'withdraw with a passkey');
  await press(withdrawal, 'Withdraw $5.00');
  await see(withdrawal, 'Withdrawal completed');
  expect(await wallet.usdc()).toBe(usd(6));

  await page.goto('/settings/security');
  await see(page.getByRole('main'), /Chrome on Linux[^]*Last used[^]*with a passkey/);
  await checkAtEveryWidth(page, 'passkeys in settings');
  await press(page, 'Change password');
  await press(page, 'Use password');
  await checkScreen(page, 'change of password with a passkey');
  await press(page, 'Close');
  await press(page, /^Remove the passkey/);
  await press(page, 'Remove passkey');
  await see(toastOf(page), 'Passkey removed');
  await seeNo(page.getByRole('button', { name: /^Remove the passkey/ }));

  await page.goto('/markets');
  await openBet(page, market);
  await press(betDialog(page), 'Bet $10');
  await see(toastOf(page), 'Bet placed');
  await seeNo(page.getByRole('dialog'));

  await page.goto(`${hunch.url}/?login=1`);
  await see(dialogOf(page, 'Welcome Back'));
  await seeNo(page.getByRole('button', { name: /passkey/ }));
});
