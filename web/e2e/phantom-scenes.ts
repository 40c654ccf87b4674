// What the tests of wallets and bets set up, and the steps that they share.
import { randomUUID } from 'node:crypto';
import type { Locator, Page } from 'playwright-core';
import { inject } from 'vitest';
import { makeOperator } from '../../api/features/identity/index.ts';
import type { Micros } from '../../api/shared/money.ts';
import type { MarketView } from '../../api/shared/views.ts';
import { ownHunch, type TestHunch, type TestOptions } from '../../api/testing/hunch.ts';
import { keyFile, startNode } from '../../api/testing/solana-node.ts';
import type { MarketFields } from '../../api/testing/trader.ts';
import { PHONE, see, usd, type App, type Trader, type VisitOptions } from './harness.ts';
import { Phantom } from './phantom.ts';

/** A Hunch with the means to fund wallets, open markets and rule on them. */
export type Venue = Pick<
  TestHunch,
  'url' | 'wallet' | 'openMarket' | 'resolve' | 'audit' | 'signUp'
>;

/** A Hunch set to devnet, until the end of the test. Its node is a local chain on loopback. */
export async function devnet({ env, ...options }: TestOptions = {}) {
  const node = await startNode({ posingAs: 'devnet' });
  const hunch = await ownHunch({
    webRoot: inject('webRoot'),
    ...options,
    env: {
      SOLANA_CLUSTER: 'devnet',
      HUNCH_NEW_WALLET_WAIT_SECONDS: '0',
      HUNCH_RULING_SECONDS: '0',
      SOLANA_RPC_URL: node.url,
      HUNCH_TREASURY_KEY_FILE: await keyFile((await node.wallet(0n)).keypair),
      ...env,
    },
  });
  const house = await hunch.signUp();
  await makeOperator(hunch.deps.db, house.user.email);
  const txSignature = await house.pay(await node.wallet(usd(10_000)), usd(10_000));
  await house.call('POST /api/deposits', { txSignature });

  const venue: Venue = {
    url: hunch.url,
    signUp: (fields) => hunch.signUp(fields),
    wallet: (usdc = usd(1000)) => node.wallet(usdc),
    openMarket: (fields) => house.createMarket(fields),
    resolve: ({ id: marketId }, ruling) =>
      house.call('POST /api/markets/:marketId/resolution', {
        marketId,
        evidence: 'As reported by the source.',
        ...ruling,
      }),
    audit: () => hunch.audit(),
  };
  return { ...venue, advance: node.controls.advance };
}

export const ON_A_PHONE = { viewport: PHONE, isMobile: true, hasTouch: true };

export const dialogOf = (page: Page, name: string): Locator => page.getByRole('dialog', { name });
export const betDialog = (page: Page): Locator => dialogOf(page, 'Place USDC Bet');
export const betButton = (page: Page): Locator => betDialog(page).locator('[type="submit"][form]');
export const readyBetButton = (page: Page): Locator =>
  betButton(page).and(page.locator(':enabled:not([aria-disabled="true"])'));
export const walletBadge = (page: Page): Locator =>
  page.getByRole('group', { name: 'Wallet balance' });

export function press(within: Page | Locator, name: string | RegExp): Promise<void> {
  return within.getByRole('button', { name }).click();
}

/** Opens the bet dialog from the market's card. */
export async function openBet(page: Page, market: MarketView, amount?: string): Promise<void> {
  await page
    .getByRole('button', { name: /^Bet Yes/ })
    .and(page.getByLabel(market.title))
    .click();
  if (amount !== undefined) await betDialog(page).getByLabel('Amount').fill(amount);
  await see(betDialog(page));
}

export interface SceneOptions extends VisitOptions {
  usdc?: Micros;
  cash?: Micros;
  market?: MarketFields;
  /** By default the app's own, on the local chain. */
  venue?: Venue;
  /** False for a wallet that has yet to be connected. */
  trusted?: boolean;
}

/** A trader with Phantom, on the search results that hold a new market. */
export async function scene({ hunch, visit }: App, options: SceneOptions = {}) {
  const { usdc = usd(100), cash, venue = hunch, trusted = true, market: fields, ...rest } = options;
  const word = randomUUID().slice(0, 6);
  const [trader, wallet, market] = await Promise.all([
    venue.signUp({ cash }),
    venue.wallet(usdc),
    venue.openMarket({ title: `Will flight ${word} leave Lisbon on time?`, ...fields }),
  ]);
  const phantom = new Phantom(wallet);
  if (trusted) await phantom.connectEarlier(trader);
  const path = fields?.title ? '/markets?sort=new' : `/markets?q=${word}`;
  const page = await visit(path, {
    baseURL: venue.url,
    as: trader,
    prepare: phantom.install,
    ...rest,
  });
  return { page, trader, wallet, market, phantom };
}

/** The account's history, oldest first, as `deposit 5`, `buy 5`. */
export async function historyOf(trader: Trader): Promise<string[]> {
  const rows = await trader.call('GET /api/portfolio/transactions');
  return rows.map(({ type, amount }) => `${type} ${amount}`).reverse();
}

export function storedPayments(page: Page): Promise<string[]> {
  return page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('payment')));
}
