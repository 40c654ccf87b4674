import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { NodeFaults } from '../../api/testing/node-faults.ts';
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
import {
  betButton,
  betDialog,
  devnet,
  dialogOf,
  historyOf,
  openBet,
  press,
  readyBetButton,
  scene,
  storedPayments,
  type SceneOptions,
} from './phantom-scenes.ts';

const faults = new NodeFaults();
const app = useApp({ wrapTransport: faults.wrapTransport });
const { hunch } = app;

const BLOCKHASH_LIFE = 151;
const recovery = (page: Page) => dialogOf(page, 'Your last bet');
const expireBlockhashes = () => hunch.deps.chain.practice!.local!.advance(BLOCKHASH_LIFE);

/** A $10 bet whose approval is open in Phantom. */
async function awaitingApproval(options?: SceneOptions) {
  const set = await scene(app, options);
  await openBet(set.page, set.market);
  const approval = set.phantom.holdNext();
  await betButton(set.page).click();
  return { ...set, approve: await approval };
}

/** Kills the tab, and opens Hunch in a new one, so many minutes later by the browser's clock. */
async function reopen(page: Page, { minutesLater = 0, meanwhile = (): unknown => null } = {}) {
  const url = page.url();
  const tab = await page.context().newPage();
  await page.close();
  await meanwhile();
  await tab.addInitScript((later) => {
    const now = Date.now;
    Date.now = () => now() + later;
  }, minutesLater * 60_000);
  await tab.goto(url);
  return tab;
}

/**
 * Approves, and resolves once the app has reported the transfer. It gets no answer. The call is
 * held in the page, because one that Playwright holds can still go out when the tab closes.
 */
async function approveUnanswered(
  page: Page,
  approve: () => unknown,
  { reachesHunch = false } = {},
) {
  const held = await page.evaluateHandle((reaches) => {
    const send = window.fetch.bind(window);
    const reported = new Promise<void>((resolve) => {
      window.fetch = async (path, init) => {
        if (path !== '/api/bets/usdc') return send(path, init);
        if (reaches) await send(path, init);
        resolve();
        return new Promise<never>(() => undefined);
      };
    });
    return { reported };
  }, reachesHunch);
  await approve();
  await held.evaluate(({ reported }) => reported);
}

test('a tab killed before Phantom answers still gets its bet, found by the memo', async () => {
  const venue = await devnet();
  const { page, trader, wallet, phantom, approve } = await awaitingApproval({ venue });
  const tab = await reopen(page, { meanwhile: approve });

  await see(recovery(tab), /Bet placed\s+Bought 19\.93 shares of Yes at .* for \$10\.00/);
  await checkAtEveryWidth(tab, 'recovery placed');
  expect(await historyOf(trader)).toEqual(['deposit 10', 'buy 10']);
  expect(await wallet.usdc()).toBe(usd(90));
  expect(phantom.dialogs).toEqual(['signAndSendTransaction']);
  expect(await storedPayments(tab)).toEqual([]);
  expect(await venue.audit()).toEqual([]);
});

test('after two minutes the money stays as cash', async () => {
  const { page, trader, approve } = await awaitingApproval();
  await approveUnanswered(page, approve);
  const tab = await reopen(page, { minutesLater: 3 });

  await see(
    recovery(tab),
    /Bet Processing Issue[^]*no bet was placed\. Your 10\.00 USDC is now cash/,
  );
  await checkScreen(tab, 'recovery cash');
  await press(recovery(tab), 'Done');
  await see(tab.getByRole('link', { name: 'Cash $10.00' }));
  expect(await historyOf(trader)).toEqual(['deposit 10']);
});

test('a bet whose answer was lost is reported as placed, however late', async () => {
  const { page, trader, approve } = await awaitingApproval();
  await approveUnanswered(page, approve, { reachesHunch: true });
  const tab = await reopen(page, { minutesLater: 60 });

  await see(recovery(tab), 'Bet placed');
  expect(await historyOf(trader)).toEqual(['deposit 10', 'buy 10']);
});

test('a reload before signing is pending until the blockhash expires, then nothing was sent', async () => {
  const { page, trader, wallet, market } = await awaitingApproval();
  await page.reload();
  await see(recovery(page), /Pending[^]*Do not pay again/);
  await checkScreen(page, 'recovery pending');
  await press(recovery(page), 'Keep browsing');
  await openBet(page, market);
  await see(betDialog(page), /\$19\.93[^]*A transfer is pending/);
  expect(await betButton(page).isDisabled()).toBe(true);

  expireBlockhashes();
  await see(toastOf(page), /Nothing was sent[^]*still in your wallet/);
  await see(readyBetButton(page));
  expect(await historyOf(trader)).toEqual([]);
  expect(await wallet.usdc()).toBe(usd(100));
});

test('a transfer that landed stays pending while the node denies it, and counts once', async () => {
  const { page, trader, wallet, phantom, approve } = await awaitingApproval();
  faults.set('getTransaction', () => ({ result: null }));
  const denials = faults.after(3, 'getSignatureStatuses', () => ({
    result: { context: { slot: Number.MAX_SAFE_INTEGER }, value: [null] },
  }));
  await approve();
  await see(betDialog(page), 'Do not pay again');
  expireBlockhashes();
  await denials;
  await see(betButton(page), 'Verifying');
  expect(await betButton(page).isDisabled()).toBe(true);

  const tab = await reopen(page);
  await see(recovery(tab), 'Pending');
  faults.heal();
  await see(recovery(tab), 'Bet placed');
  expect(await historyOf(trader)).toEqual(['deposit 10', 'buy 10']);
  expect(await wallet.usdc()).toBe(usd(90));
  expect(phantom.dialogs).toEqual(['signTransaction']);
});

test('a connection lost after signing only delays the bet, even with the dialog closed', async () => {
  const { page, trader, approve } = await awaitingApproval();
  await page.route('**/api/bets/usdc', (route) => route.abort());
  const failed = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/usdc'));
  await approve();
  await failed;
  await press(betDialog(page), 'Close');
  await page.unroute('**/api/bets/usdc');

  await see(toastOf(page), 'Bet placed');
  expect(await historyOf(trader)).toEqual(['deposit 10', 'buy 10']);
});

test('a second tab leaves a payment alone, and finishes it if the first tab dies', async () => {
  const { page, trader, market, approve } = await awaitingApproval();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await openBet(other, market, '3');
  await betButton(other).click();
  await see(toastOf(other), /Bet placed\s+Bought .* for \$3\.00/);
  await seeNo(betDialog(other));
  expect(await recovery(other).count()).toBe(0);
  expect(await storedPayments(other)).toHaveLength(1);

  await approveUnanswered(page, approve);
  await page.close();
  await see(recovery(other), /Bet placed\s+Bought .* for \$10\.00/);
  expect(await historyOf(trader)).toEqual(['deposit 3', 'buy 3', 'deposit 10', 'buy 10']);
});

test('signing out wipes a pending payment, whose money still becomes cash', async () => {
  const { page, trader, approve } = await awaitingApproval();
  await approveUnanswered(page, approve);
  await press(betDialog(page), 'Close');
  await press(page, /^Account:/);
  await page.getByRole('menuitem', { name: 'Sign Out' }).click();

  await expect.poll(() => storedPayments(page)).toEqual([]);
  await trader.call('POST /api/auth/login', { email: trader.user.email, password: PASSWORD });
  await expect.poll(() => historyOf(trader)).toEqual(['deposit 10']);
});

test('a payment whose session ends while the wallet is asking is finished after the login', async () => {
  const { page, trader, approve } = await awaitingApproval();
  const credentials = { email: trader.user.email, password: PASSWORD };
  await trader.call('POST /api/auth/login', credentials);
  await approve();
  await page.getByLabel('Email').fill(credentials.email);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByLabel('Password').press('Enter');
  await see(recovery(page), /Bet placed\s+Bought .* for \$10\.00/);
  expect(await historyOf(trader)).toEqual(['deposit 10', 'buy 10']);
});

test('an approval that comes too late says so, and a bet or a deposit can be tried again', async () => {
  const venue = await devnet();
  const { page, trader, wallet, phantom, market } = await scene(app, { venue });
  const approveLate = () =>
    phantom.onNextDialog((approve) => {
      venue.advance(BLOCKHASH_LIFE);
      return approve();
    });

  await openBet(page, market);
  approveLate();
  await betButton(page).click();
  await see(betDialog(page), /Nothing was sent\s+The approval took too long/);
  await checkScreen(page, 'bet approved too late');
  await press(betDialog(page), 'Try again');
  await see(toastOf(page), 'Bet placed');
  await seeNo(betDialog(page));

  await press(page, 'Deposit');
  const deposit = dialogOf(page, 'Deposit');
  await press(deposit, '$25');
  approveLate();
  await press(deposit, 'Deposit $25');
  await see(deposit, 'The approval took too long');
  await press(deposit, 'Try again');
  await see(toastOf(page), 'Deposit complete');
  expect(await historyOf(trader)).toEqual(['deposit 10', 'buy 10', 'deposit 25']);
  expect(await wallet.usdc()).toBe(usd(65));
});

test('a transfer that fails on chain says so', async () => {
  const { page, trader, wallet, market } = await scene(app);
  await openBet(page, market);
  const friend = await hunch.wallet();
  faults.set('sendTransaction', async ({ method, params: [bytes] }, truth) => {
    faults.heal();
    await wallet.transfer(friend.address, usd(95));
    return truth({ method, params: [bytes, { encoding: 'base64', skipPreflight: true }] });
  });
  await betButton(page).click();
  await see(toastOf(page), 'Transaction failed');
  expect(await historyOf(trader)).toEqual([]);
});

test('an unclear error from Phantom ends a bet only once it cannot have been sent', async () => {
  const venue = await devnet();
  const { page, trader, wallet, market, phantom } = await scene(app, { venue });
  await openBet(page, market);
  phantom.failNext(4001);
  await betButton(page).click();
  await see(toastOf(page), /Transfer Failed\s+Transaction was canceled by user\./);
  expect(await storedPayments(page)).toEqual([]);

  phantom.failNext(4900);
  await betButton(page).click();
  await see(betDialog(page), 'Do not pay again');
  venue.advance(BLOCKHASH_LIFE);
  await see(toastOf(page), 'USDC transfer failed: Phantom could not reach the network.');

  phantom.failNext(-32603, { afterSending: true });
  await betButton(page).click();
  await see(toastOf(page), 'Bet placed');
  expect(await historyOf(trader)).toEqual(['deposit 10', 'buy 10']);
  expect(await wallet.usdc()).toBe(usd(90));
});
