import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  checkAtEveryWidth,
  checkScreen,
  PASSWORD,
  PHONE,
  see,
  seeNo,
  toastOf,
  useApp,
  usd,
} from './harness.ts';
import {
  betButton,
  betDialog,
  dialogOf,
  historyOf,
  openBet,
  press,
  readyBetButton,
  scene,
  storedPayments,
  walletBadge,
} from './phantom-scenes.ts';

const app = useApp();
const { hunch, visit } = app;

async function seePlaced(page: Page): Promise<void> {
  await see(toastOf(page), 'Bet placed');
  await seeNo(betDialog(page));
}

test('a bet goes through its states, on the terms of its quote', async () => {
  const { page, trader, wallet, market, phantom } = await scene(app);
  const dialog = betDialog(page);
  const currentStep = dialog.locator('[aria-current="step"]');
  await openBet(page, market, '25');
  await see(dialog, /Potential return\s+\$49\.57[^]*50\.4¢[^]*\+\$24\.57[^]*25\.00 USDC/);
  await checkAtEveryWidth(page, 'bet');
  const quote = await trader.call('GET /api/markets/:marketId/quote', {
    marketId: market.id,
    outcome: 'YES',
    amount: '25',
  });

  let finishCheck = () => {};
  const checked = new Promise<void>((resolve) => (finishCheck = resolve));
  await page.route('**/usdc-balance/*', (route) => checked.then(() => route.continue()));
  const balanceAsked = page.waitForRequest('**/usdc-balance/*');
  const reported = new Promise<[body: unknown, release: () => void]>((held) => {
    void page.route('**/api/bets/usdc', (route) =>
      held([route.request().postDataJSON(), () => void route.continue()]),
    );
  });
  const approval = phantom.holdNext();
  await betButton(page).click();
  await see(currentStep, 'Checking the details');
  expect(await betButton(page).isDisabled()).toBe(true);
  await balanceAsked;
  finishCheck();

  const approve = await approval;
  await see(currentStep, 'Approve the transfer in Phantom');
  expect(await storedPayments(page)).toHaveLength(1);
  await approve();

  const [body, release] = await reported;
  await see(currentStep, 'Confirming on Solana');
  await checkScreen(page, 'bet verifying');
  expect(body).toMatchObject({ amount: '25', pricePerShare: '0.5043', cluster: 'localnet' });
  const { maxPrice } = body as { maxPrice: string };
  expect(Number(maxPrice) / Number(quote.averagePrice)).toBeCloseTo(1.02, 5);
  // The last state shows for only a second, so the page itself takes note of it.
  const shown = await dialog.evaluateHandle((element) => {
    const texts: string[] = [];
    const note = () => texts.push(element.textContent);
    new MutationObserver(note).observe(element, { childList: true, subtree: true });
    return texts;
  });
  release();
  await seeNo(dialog);
  expect((await shown.jsonValue()).at(-1)).toContain('Bet placed');

  await see(walletBadge(page), '75.00 USDC');
  expect(await trader.call('GET /api/portfolio/bets')).toMatchObject([{ shares: quote.shares }]);
  expect(await wallet.usdc()).toBe(usd(75));
  expect(await storedPayments(page)).toEqual([]);
});

test('a visitor on a phone signs up, gets a wallet and bets without losing their place', async () => {
  const outcomes = ['Porto', 'Braga', 'Faro'].map((name) => ({ name }));
  const market = await hunch.openMarket({ title: 'Which city hosts the regatta?', outcomes });
  const page = await visit('/markets?q=regatta', { viewport: PHONE });
  await press(page, /^Bet No .*Braga/);
  await press(betDialog(page), 'Sign up to bet $10 on No · Braga');
  await page.getByLabel('Email').fill('new@example.com');
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Create Account');
  await press(dialogOf(page, 'Deposit'), 'Close');

  const dialog = betDialog(page);
  await see(dialog, /Braga[^]*\$14\.\d\d[^]*Wallet not connected/);
  expect(await betButton(page).isDisabled()).toBe(true);
  await checkScreen(page, 'bet without a wallet');
  await press(dialog, 'Use a practice wallet');
  await see(dialog, /Insufficient USDC balance\s+You need 10\.00 USDC but have 0\.00 USDC/);
  expect(await betButton(page).isDisabled()).toBe(true);
  await checkScreen(page, 'bet with an empty wallet');
  await press(dialog, 'Get $1,000 free');
  await press(dialog, 'Bet $10 on No · Braga');
  await seePlaced(page);
  const [trade] = await hunch.visitor.call('GET /api/markets/:marketId/trades', {
    marketId: market.id,
  });
  expect(trade).toMatchObject({ outcomeId: market.outcomes[1]!.id, position: 'no' });
});

test('cash pays first, by keyboard alone, and the wallet is asked only for the rest', async () => {
  const { page, trader, wallet, market, phantom } = await scene(app, { cash: usd('13.456789') });
  await page.getByRole('button', { name: /^Bet Yes/ }).waitFor();
  const focused = () => page.evaluate(() => document.activeElement?.ariaLabel ?? '');
  for (let tabs = 0; !(await focused()).startsWith('Bet Yes'); tabs += 1) {
    expect(tabs).toBeLessThan(60);
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press('Enter');
  await see(betDialog(page).locator('input[inputmode]:focus'));
  await page.keyboard.type('9');
  await see(readyBetButton(page), 'Bet $9 on Yes');
  await page.keyboard.press('Enter');
  await seePlaced(page);
  await expect.poll(focused).toMatch(/^Bet Yes/);
  expect(phantom.dialogs).toEqual([]);

  await openBet(page, market);
  await see(betDialog(page), /From cash[^]*\$4\.45[^]*From wallet[^]*5\.543211 USDC/);
  await checkScreen(page, 'bet with some cash');
  await betButton(page).click();
  await seePlaced(page);
  expect(await wallet.usdc()).toBe(usd('94.456789'));
  expect(await trader.cash()).toBe(0n);
  expect((await historyOf(trader)).slice(1)).toEqual(['buy 9', 'deposit 5.543211', 'buy 10']);
});

test('two equal bets in a row are two transfers, and a signature buys once', async () => {
  const { page, trader, wallet, market } = await scene(app);
  const lifetime = await wallet.connection.getLatestBlockhash();
  // One blockhash for both, as a node gives within a block.
  await page.route('**/api/solana/rpc', (route) =>
    route.request().postData()?.includes('getLatestBlockhash')
      ? route.fulfill({ json: { result: { context: { slot: 0 }, value: lifetime } } })
      : route.continue(),
  );
  const first = page.waitForRequest('**/api/bets/usdc');
  for (let bets = 0; bets < 2; bets += 1) {
    await openBet(page, market, '5');
    await betButton(page).click();
    await seePlaced(page);
  }
  await trader.post('/api/bets/usdc', (await first).postDataJSON() as object);
  expect(await historyOf(trader)).toEqual(['deposit 5', 'buy 5', 'deposit 5', 'buy 5']);
  expect(await wallet.usdc()).toBe(usd(90));
});

test('a market that resolves during the approval leaves the money as cash', async () => {
  const { page, trader, market, phantom } = await scene(app);
  await openBet(page, market);
  const approval = phantom.holdNext();
  await betButton(page).click();
  const approve = await approval;
  await hunch.resolve(market, { outcome: 'NO' });
  await approve();

  await see(toastOf(page), /Error placing bet[^]*your 10 USDC was credited as cash/);
  await see(betDialog(page), /Your money is safe as cash[^]*no longer takes bets/);
  expect(await betButton(page).count()).toBe(0);
  await checkScreen(page, 'bet refused');
  await page.keyboard.press('Escape');
  await see(page.getByRole('link', { name: 'Cash $10.00' }));
  await seeNo(page.getByRole('button', { name: /^Bet Yes/ }));
  expect(await historyOf(trader)).toEqual(['deposit 10']);
});

test('a price that moves past the bound refuses the bet, which cash can then pay', async () => {
  const { page, trader, wallet, market, phantom } = await scene(app);
  const rival = await hunch.signUp({ cash: usd(500) });
  await openBet(page, market);
  const approval = phantom.holdNext();
  await betButton(page).click();
  const approve = await approval;
  await rival.buy(market, { amount: '500' });
  await approve();

  await see(betDialog(page), /Cash \$10\.00[^]*Your money is safe as cash/);
  await see(betDialog(page), /Avg price\s+64\.\d¢/);
  await betButton(page).click();
  await seePlaced(page);
  expect(await historyOf(trader)).toEqual(['deposit 10', 'buy 10']);
  expect(await wallet.usdc()).toBe(usd(90));
});

test('a balance that is unknown is no obstacle: the chain is asked before the wallet', async () => {
  const { page, trader, market, phantom } = await scene(app, { usdc: usd(5) });
  await page.route('**/usdc-balance/*', (route) => route.abort());
  await page.reload();
  await see(walletBadge(page), 'Balance unknown');
  await openBet(page, market);
  await betButton(page).click();
  await see(
    toastOf(page),
    'You need 10 USDC but may have less available. Please check your balance',
  );
  expect(phantom.dialogs).toEqual([]);
  expect(await historyOf(trader)).toEqual([]);
});

test('a bet whose session ends asks for a login, and comes back as it was', async () => {
  const { page, trader, market } = await scene(app);
  await openBet(page, market, '7');
  await betDialog(page).getByRole('radio', { name: /^No/ }).check();
  const other = await page.context().newPage();
  await other.goto('/');
  await press(other, /^Account:/);
  await other.getByRole('menuitem', { name: 'Sign Out' }).click();

  await see(betDialog(page), 'Authentication required');
  await see(betButton(page), 'Sign up to bet $7 on No');
  await checkScreen(page, 'bet signed out');
  await press(betDialog(page), 'Log In');
  await page.getByLabel('Email').fill(trader.user.email);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByLabel('Password').press('Enter');
  await see(readyBetButton(page), 'Bet $7 on No');
});

test('the longest title and outcome fit a narrow phone', async () => {
  const name = 'W'.repeat(100);
  const market = {
    title: 'M'.repeat(200),
    outcomes: [{ name }, { name: 'Other' }, { name: 'None' }],
  };
  const { page } = await scene(app, { market, usdc: usd(1_000_000) });
  await press(page, /^Bet No .*WWWW/);
  await press(betDialog(page), 'Max');
  await see(betDialog(page), /1,000,000\.00 USDC[^]*Large price impact/);
  await checkAtEveryWidth(page, 'bet with long names');
  await betButton(page).click();
  await see(dialogOf(page, 'Confirm trade'), 'Most of your money');
  await checkAtEveryWidth(page, 'confirmation with long names');
});
