import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { toDecimal } from '../../api/shared/money.ts';
import {
  checkScreen,
  expectNoSidewaysScroll,
  NARROW,
  PASSWORD,
  PHONE,
  resize,
  see,
  seeNo,
  toastOf,
  usd,
  useApp,
} from './harness.ts';
import { button, dialog, field, radio, region } from './market-scenes.ts';

const { hunch, visit } = useApp();

async function openTicket(cash: number) {
  const [market, trader] = await Promise.all([
    hunch.openMarket(),
    hunch.signUp({ cash: usd(cash) }),
  ]);
  const page = await visit(`/market/${market.id}`, { as: trader });
  const ticket = region(page, 'Trade');
  return { market, trader, page, ticket };
}

async function tabTo(page: Page, target: Locator) {
  for (let presses = 0; presses < 100; presses++) {
    await page.keyboard.press('Tab');
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error('The keyboard never reached it');
}

test('a bet is placed by keyboard alone, as quoted, and sells again to the last millionth', async () => {
  const { market, trader, page, ticket } = await openTicket(500);
  await see(ticket, 'Cash $500.00');
  expect(await button(ticket, 'Buy Yes').isDisabled()).toBe(true);

  await tabTo(page, radio(ticket, 'Yes 50¢'));
  await page.keyboard.press('ArrowRight');
  await tabTo(page, field(ticket, 'Amount'));
  await page.keyboard.type('100');
  await see(
    ticket,
    /Avg price\s+51\.7¢\s+Shares\s+193\.52\s+Fees\s+\$0\.00\s+Price impact\s+50¢ → 53\.3¢/,
  );
  await see(ticket, /Potential return\s+\$193\.52[^]*Profit if right\s+\+\$93\.52/);
  const submit = button(ticket, 'Buy No $100');
  await tabTo(page, submit);
  await expect.poll(() => submit.isEnabled()).toBe(true);
  const sent = page.waitForRequest((request) => request.method() === 'POST');
  await page.keyboard.press('Enter');

  expect((await sent).postDataJSON()).toMatchObject({ amount: '100', maxPrice: '0.527089' });
  await see(toastOf(page), 'Bought 193.52 shares of No at 51.7¢ for $100.00.');
  await see(region(page, 'Your Position'), /If sold now\s+\$100\.00/);

  const [held] = await trader.call('GET /api/portfolio/bets', { marketId: market.id });
  await radio(ticket, 'Sell').check();
  await field(ticket, 'Shares').fill('200');
  await see(ticket, 'You hold only 193.52 shares');
  await field(ticket, 'Shares').fill(toDecimal(usd(held!.shares) - usd(0.001)));
  await button(ticket, 'Sell No $100').click();
  await see(region(page, 'Your Position'), '<0.01 shares');
  await see(toastOf(page), /Shares sold\s+Sold 193\.51 shares of No/);
  await button(ticket, 'All').click();
  await button(ticket, 'Sell No $0').click();
  await seeNo(region(page, 'Your Position'));
  expect(await trader.call('GET /api/portfolio/bets', { status: 'active' })).toEqual([]);
});

test('a row of the book fills in a limit order, which rests until it is cancelled', async () => {
  const { trader, page, ticket } = await openTicket(20);
  await button(page, /^Ask 52¢/).click();
  expect(await field(ticket, 'Limit price').inputValue()).toBe('52');
  expect(await field(ticket, 'Shares').inputValue()).toBe('115.47');
  await see(ticket, /This order needs \$38\.\d\d more than your cash\./);
  await see(button(ticket, 'Deposit'));

  await field(ticket, 'Limit price').fill('0.62');
  await see(ticket, 'Use 0.1¢ to 99.9¢, in steps of 0.1¢');
  await field(ticket, 'Limit price').fill('48.5');
  await field(ticket, 'Shares').fill('20');
  await ticket.getByLabel('Expires').selectOption({ label: 'In 1 day' });
  await button(ticket, 'Buy Yes $9.70').click();
  await see(toastOf(page), 'Your order to buy 20.00 shares of Yes at 48.5¢ is in the book.');
  await see(button(page, /^Bid 48\.5¢ Orders 20\.00/));
  await see(region(page, 'Open Orders'), '0.00 of 20.00 shares filled · expires');
  await checkScreen(page, 'limit order');

  await button(page, 'Cancel order to buy at 48.5¢').click();
  await seeNo(region(page, 'Open Orders'));
  await seeNo(button(page, /^Bid 48\.5¢/));
  expect(await trader.funds()).toEqual({ cash: usd(20), reserved: 0n });
});

test("on a phone a link opens the ticket, which is as it was left after a visitor's login", async () => {
  const [market, trader] = await Promise.all([
    hunch.openMarket(),
    hunch.signUp({ cash: usd(600) }),
  ]);
  const link = `/market/${market.id}?outcome=${market.outcomes[0]!.id}&position=no&amount=10`;
  const page = await visit(link, { viewport: PHONE, hasTouch: true });
  const sheet = dialog(page, 'Trade');
  await see(sheet, /Shares\s+19\.93/);
  await checkScreen(page, 'ticket sheet');

  await button(sheet, 'Log In').tap();
  await page.getByLabel('Email').fill(trader.user.email);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByLabel('Password').press('Enter');
  await button(sheet, 'Buy No $10').tap();
  await see(toastOf(page), 'Bought 19.93 shares of No');
  await seeNo(sheet);
  expect(new URL(page.url()).search).toBe('');

  await button(page, 'Buy Yes 50¢').tap();
  await button(sheet, 'Max').tap();
  await button(sheet, 'Buy Yes $590').tap();
  const confirmation = dialog(page, 'Confirm trade');
  await see(confirmation, 'This order takes $590.00 of your $590.00.');
  await checkScreen(page, 'confirmation');
  await resize(page, NARROW);
  await expectNoSidewaysScroll(page);
  await button(confirmation, 'Confirm buy').tap();
  await see(toastOf(page), 'You paid $590.00, and 19.93 of your shares on the other side became');
  await seeNo(page.getByRole('dialog'));
  await button(page, 'Sell your Yes shares').tap();
  await see(button(sheet, /^Sell Yes \$/));
});
