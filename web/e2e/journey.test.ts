import { randomUUID } from 'node:crypto';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { fromDecimal, ONE } from '../../api/shared/money.ts';
import { Agent } from '../../api/testing/hunch.ts';
import { PASSWORD, see, seeNo, toastOf, useApp, usd } from './harness.ts';
import { betButton, betDialog, devnet, dialogOf, press, type Venue } from './phantom-scenes.ts';
import { Phantom } from './phantom.ts';

const { hunch, visit } = useApp();

const STARTING_USDC = usd(1000);
const STAKE = usd(100);
/** What $100 buys at even odds from a pool of $1,000, less the pool's rounding. */
const SHARES = /193\.52/;

interface Way {
  venue: Venue;
  phantom?: Phantom;
  /** From the open bet dialog to a connected wallet with $1,000 in it. */
  fund: (page: Page) => Promise<void>;
}

async function journey({ venue, phantom, fund }: Way): Promise<void> {
  const market = await venue.openMarket();
  const email = `${randomUUID()}@example.com`;
  const page = await visit(`/market/${market.id}`, {
    baseURL: venue.url,
    prepare: phantom?.install,
  });
  const ticket = page.getByRole('region', { name: 'Trade', exact: true });
  const position = page.getByRole('region', { name: 'Your Position' });

  await press(page.getByRole('banner'), 'Sign Up');
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Create Account');
  await see(page.getByRole('link', { name: 'Cash $0.00' }));

  await ticket.getByRole('textbox', { name: 'Amount' }).fill('100');
  await press(ticket, 'Buy Yes $100');
  await fund(page);
  await see(betDialog(page), SHARES);
  await betButton(page).click();
  await see(toastOf(page), /Bet placed\s+Bought 193\.52 shares of Yes at 51\.7¢ for \$100\.00/);
  await seeNo(betDialog(page));
  await see(ticket.getByRole('radio', { name: /Yes\s*53¢/ }));
  await see(position, SHARES);
  await see(page.getByRole('group', { name: 'Wallet balance' }), '900.00 USDC');

  await press(position, 'Sell your Yes shares');
  await press(ticket, '25%');
  await press(ticket, /^Sell Yes \$25\./);
  await see(toastOf(page), /Sold 48\.3\d shares/);
  await see(position, /145\.1\d shares/);

  const account = new Agent(venue);
  const { wallets } = await account.call('POST /api/auth/login', { email, password: PASSWORD });
  const [sale, bet] = await account.call('GET /api/orders');
  const kept = fromDecimal(bet!.filledShares) - fromDecimal(sale!.filledShares);
  const takings = fromDecimal(sale!.filledAmount) + kept;
  expect(takings % (ONE / 100n), 'the takings are not whole cents').not.toBe(0n);

  await venue.resolve(market, { outcome: 'YES' });
  await see(position, /Paid to you/);
  await see(page.getByRole('link', { name: /Cash \$170\.\d\d/ }));

  await press(page.getByRole('banner'), /^Wallet /);
  await press(dialogOf(page, 'Wallet Connected'), 'Withdraw');
  const withdrawal = dialogOf(page, 'Withdraw');
  await press(withdrawal, 'Max');
  await withdrawal.getByLabel('Password').fill(PASSWORD);
  await press(withdrawal, /^Withdraw \$170\./);
  await see(withdrawal, 'Withdrawal completed');
  await press(withdrawal, 'Done');
  await see(page.getByRole('link', { name: 'Cash $0.00' }));
  await see(page.getByRole('group', { name: 'Wallet balance' }), /1,070\.\d\d USDC/);

  expect(wallets).toEqual([{ address: expect.any(String), proven: true }]);
  expect(await usdcOnChain(venue, wallets[0]!.address)).toBe(STARTING_USDC - STAKE + takings);
  expect(await account.call('GET /api/portfolio')).toMatchObject({ cash: '0', reserved: '0' });
  expect(await venue.audit()).toEqual([]);
}

async function usdcOnChain(venue: Venue, address: string): Promise<bigint> {
  const onlooker = await venue.wallet(ONE);
  const { value } = await onlooker.connection.getTokenAccountBalance(
    onlooker.tokenAccount(address),
  );
  return BigInt(value.amount);
}

const connectPhantom = (page: Page) => press(betDialog(page), 'Connect Phantom');

test('sign up, bet, sell, win and withdraw with the practice wallet', async () => {
  await journey({
    venue: hunch,
    async fund(page) {
      await press(betDialog(page), 'Use a practice wallet');
      await press(betDialog(page), 'Get $1,000 free');
    },
  });
});

test('the same with Phantom on the local chain, where it only signs', async () => {
  const phantom = new Phantom(await hunch.wallet(STARTING_USDC));
  await journey({ venue: hunch, phantom, fund: connectPhantom });
  expect(phantom.dialogs.toSorted()).toEqual(['connect', 'signMessage', 'signTransaction']);
});

test('the same with Phantom on devnet, where it signs and sends', async () => {
  const venue = await devnet();
  const phantom = new Phantom(await venue.wallet(STARTING_USDC));
  await journey({ venue, phantom, fund: connectPhantom });
  expect(phantom.dialogs.toSorted()).toEqual(['connect', 'signAndSendTransaction', 'signMessage']);
});
