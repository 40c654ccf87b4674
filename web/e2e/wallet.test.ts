import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Agent } from '../../api/testing/agent.ts';
import type { TestWallet } from '../../api/testing/wallet.ts';
import { shortAddress } from '../ui/text/format.ts';
import {
  checkAtEveryWidth,
  checkScreen,
  PASSWORD,
  see,
  seeNo,
  toastOf,
  usd,
  useApp,
} from './harness.ts';
import {
  betButton,
  betDialog,
  devnet,
  dialogOf,
  historyOf,
  openBet,
  press,
  scene,
  walletBadge,
} from './phantom-scenes.ts';
import { Phantom } from './phantom.ts';

const app = useApp();
const { hunch, visit } = app;

const connectDialog = (page: Page) => dialogOf(page, 'Connect Wallet');
const walletDialog = (page: Page) => dialogOf(page, 'Wallet Connected');
const connectButton = (page: Page) => page.getByRole('button', { name: 'Connect Wallet' });
const buttonOf = (page: Page, { address }: TestWallet) =>
  page.getByRole('button', { name: `Wallet ${shortAddress(address)}` });

async function connectPhantom(page: Page): Promise<void> {
  await connectButton(page).click();
  await press(connectDialog(page), 'Connect Phantom');
}

test('Phantom connects, is proven, reconnects by itself, and stays away once disconnected', async () => {
  const { page, trader, wallet, phantom } = await scene(app, {
    trusted: false,
    usdc: usd('1234.567891'),
  });
  phantom.failNext(4001);
  await connectButton(page).click();
  await see(connectDialog(page), 'Connect Phantom');
  await checkAtEveryWidth(page, 'connect wallet');
  await press(connectDialog(page), 'Connect Phantom');
  await see(toastOf(page), /Connection failed\s+Failed to connect wallet\. Please try again\./);

  await press(connectDialog(page), 'Connect Phantom');
  await see(walletDialog(page), /Proven[^]*1,234\.56 USDC/);
  await checkAtEveryWidth(page, 'wallet connected');
  const { wallets } = await trader.call('GET /api/auth/user');
  expect(wallets).toEqual([{ address: wallet.address, proven: true }]);

  await page.goto('/settings/wallets');
  await see(page.getByRole('listitem').filter({ hasText: 'Proven' }), shortAddress(wallet.address));
  await press(walletBadge(page), 'Show diagnostics');
  await see(walletDialog(page), /localnet[^]*answered in[^]*1 SOL[^]*1,234\.567891 USDC/);
  await checkScreen(page, 'wallet diagnostics');
  expect(phantom.dialogs).toEqual(['connect', 'connect', 'signMessage']);

  await press(walletDialog(page), 'Disconnect');
  await see(connectDialog(page));
  await page.reload({ waitUntil: 'networkidle' });
  await see(connectButton(page));
  expect(await walletBadge(page).count()).toBe(0);
});

test('the balance refreshes, and is unknown rather than zero when it cannot be read', async () => {
  const { page, wallet } = await scene(app);
  await see(walletBadge(page), '100.00 USDC');
  const json = { code: 'unavailable', message: 'The Solana node cannot be reached' };
  await page.route('**/usdc-balance/*', (route) => route.fulfill({ status: 503, json }));
  await press(page, 'Refresh balance');
  await see(toastOf(page), /Refresh failed\s+The Solana node cannot be reached/);
  await see(walletBadge(page), 'Balance unknown');

  await page.unroute('**/usdc-balance/*');
  await (await hunch.wallet()).transfer(wallet.address, usd(5));
  await press(page, 'Refresh balance');
  await see(walletBadge(page), '105.00 USDC');
});

test('a refused proof is no obstacle to betting, and a later one needs the password', async () => {
  const { page, trader, wallet, market, phantom } = await scene(app, { trusted: false });
  phantom.onNextDialog((approve) => approve());
  phantom.failNext(4001);
  await openBet(page, market);
  await press(betDialog(page), 'Connect Phantom');
  await expect.poll(() => phantom.dialogs).toEqual(['connect', 'signMessage']);
  await betButton(page).click();
  await see(toastOf(page), 'Bet placed');
  await seeNo(betDialog(page));
  const { wallets } = await trader.call('GET /api/auth/user');
  expect(wallets).toEqual([{ address: wallet.address, proven: false }]);

  hunch.advanceClock(11 * 60_000);
  await buttonOf(page, wallet).click();
  await press(walletDialog(page), 'Sign message');
  const password = walletDialog(page).getByLabel('Password');
  await password.fill('not my password');
  await password.press('Enter');
  await see(walletDialog(page), 'The password is not correct.');
  await checkScreen(page, 'wallet proof');
  await password.fill(PASSWORD);
  await password.press('Enter');
  await see(walletDialog(page), 'Proven');
  expect(phantom.dialogs.filter((method) => method === 'signMessage')).toHaveLength(2);
});

test("a wallet that is another account's says so, and its bet is still the sender's", async () => {
  const { page, trader, wallet, market } = await scene(app, { trusted: false });
  const owner = await hunch.signUp();
  await owner.prove(wallet);
  await connectPhantom(page);
  await see(walletDialog(page), 'This wallet belongs to another account');
  await page.keyboard.press('Escape');
  await openBet(page, market);
  await betButton(page).click();
  await see(toastOf(page), 'Bet placed');
  expect(await historyOf(trader)).toEqual(['deposit 10', 'buy 10']);
  expect(await historyOf(owner)).toEqual([]);
});

test('the app follows the account in Phantom, with or without an event', async () => {
  const { page, trader, wallet, market, phantom } = await scene(app);
  const [second, stranger] = await Promise.all([hunch.wallet(usd(50)), hunch.wallet(usd(70))]);
  const dialog = betDialog(page);
  await openBet(page, market);
  await see(dialog, `100.00 USDC in ${shortAddress(wallet.address)}`);

  await phantom.trust(second).switchTo(second);
  await see(dialog, `50.00 USDC in ${shortAddress(second.address)}`);
  await phantom.switchTo(stranger);
  await see(dialog, 'Wallet not connected');
  await phantom.switchTo(wallet);
  await see(dialog, '100.00 USDC');
  await phantom.setLocked(true);
  await see(dialog, 'Wallet not connected');
  await phantom.setLocked(false);
  await see(dialog, '100.00 USDC');

  await phantom.switchTo(stranger, { silently: true });
  await betButton(page).click();
  await see(toastOf(page), /Wallet not connected.*connect it again/);
  await phantom.switchTo(wallet);
  await see(dialog, '100.00 USDC');
  await phantom.switchTo(second, { silently: true });
  await betButton(page).click();
  await see(toastOf(page), 'Your wallet is now on another account');
  await see(dialog, `50.00 USDC in ${shortAddress(second.address)}`);
  expect(phantom.dialogs).toEqual([]);

  await betButton(page).click();
  await see(toastOf(page), 'Bet placed');
  expect([await wallet.usdc(), await second.usdc()]).toEqual([usd(100), usd(40)]);
  expect(await historyOf(trader)).toEqual(['deposit 10', 'buy 10']);
  await see(buttonOf(page, second));
  await phantom.revoke();
  await see(connectButton(page));
});

test('a desktop without Phantom is told so, with an install link and a QR code', async () => {
  const { page } = await scene(app, { prepare: undefined });
  await connectPhantom(page);
  const dialog = connectDialog(page);
  await see(dialog, 'Phantom wallet not found');
  const install = dialog.getByRole('link', { name: 'Install Phantom' });
  expect(await install.getAttribute('href')).toBe('https://phantom.com/download');
  await see(dialog.getByRole('img', { name: 'QR code that opens this page in Phantom' }));
  await checkAtEveryWidth(page, 'no phantom');
});

test('Phantom warns when a page at another address passes on the challenge', async () => {
  const real = await devnet();
  const phantom = new Phantom(await real.wallet());
  const walletAddress = phantom.account.address;
  const json = await new Agent(real).call('POST /api/auth/wallet/challenge', { walletAddress });
  const page = await visit('/api/login', { prepare: phantom.install });
  await page.route('**/api/auth/wallet/challenge', (route) => route.fulfill({ json }));
  await press(page, 'Sign in with Phantom');
  await expect.poll(() => phantom.warnings).toEqual(['DOMAIN_MISMATCH', 'URI_MISMATCH']);
});

test('the practice wallet needs no secure page, and each account keeps its own', async () => {
  const [ann, bob] = await Promise.all([hunch.signUp(), hunch.signUp()]);
  const page = await visit('/', {
    as: ann,
    // What a browser withholds on plain http.
    prepare: (page) =>
      page.addInitScript(() => {
        Reflect.deleteProperty(Crypto.prototype, 'subtle');
        Reflect.deleteProperty(Crypto.prototype, 'randomUUID');
        Reflect.deleteProperty(Navigator.prototype, 'locks');
      }),
  });
  const becomes = async ({ cookies }: typeof ann) => {
    const jar = [...cookies].map(([name, value]) => ({ name, value, url: hunch.url }));
    await page.context().addCookies(jar);
    await page.reload();
  };
  const connect = async () => {
    await connectButton(page).click();
    await press(connectDialog(page), 'Use a practice wallet');
    await see(walletDialog(page), /Proven[^]*\b0\.00 USDC/);
  };

  await connect();
  await press(walletDialog(page), 'Get $1,000 free');
  await press(walletDialog(page), 'Deposit');
  await press(dialogOf(page, 'Deposit'), 'Deposit $100');
  await see(toastOf(page), 'Deposit complete');
  await becomes(bob);
  await connect();
  await becomes(ann);
  await see(walletBadge(page), '900.00 USDC');
});
