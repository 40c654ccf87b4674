import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { fromDecimal } from '../../api/shared/money.ts';
import { checkAtEveryWidth, PHONE, see, seeNo, toastOf, usd, useApp } from './harness.ts';
import { button, field, region } from './market-scenes.ts';
import { choose, FIFTY_NAMES, fillInMarket, LONG_TITLE } from './resolution-scenes.ts';

const { hunch, visit } = useApp();

const HOUR = 3_600_000;
const result = (page: Page) => region(page, 'Result');
const dialog = (page: Page) => page.getByRole('dialog');
const notice = (page: Page) => page.getByRole('complementary', { name: 'Proposed results' });

test('a market is created, traded, proposed, disputed, ruled on and paid, with no reload', async () => {
  const [ada, ben] = [
    await hunch.signUp({ cash: usd(120) }),
    await hunch.signUp({ cash: usd(50) }),
  ];
  const title = 'Will it rain in Lisbon on Friday?';
  const creator = await visit('/create', { as: ada });
  await fillInMarket(creator, title);
  await button(creator, 'Create market').click();
  await creator.waitForURL(/\/market\//);
  const marketId = creator.url().split('/').at(-1)!;
  const market = await ada.call('GET /api/markets/:marketId', { marketId });

  const holder = await visit(`/market/${marketId}`, { as: ben });
  await region(holder, 'Trade').getByRole('textbox').fill('10');
  await button(holder, 'Buy Yes $10').click();
  await expect.poll(() => ben.cash()).toBe(usd(40));
  const [held] = await ben.call('GET /api/portfolio/bets');
  await ada.buy(market, { outcome: 'No', shares: 4 });
  const adaBefore = await ada.cash();
  await holder.getByRole('contentinfo').getByRole('link', { name: 'All markets' }).click();
  const card = holder.getByRole('article').filter({ hasText: title });
  await see(card);

  await button(creator, 'Propose result').click();
  await see(dialog(creator), /This pauses trading for everyone\s+The end date has not come/);
  await choose(creator, /^No/);
  await field(creator, 'Evidence').fill(
    'Dry all day: https://weather.example/friday. javascript:x',
  );
  await button(creator, 'Propose No').click();
  await see(result(creator), 'Proposed: No');

  await see(notice(holder), /No\s+· (23h|1d) left to dispute/);
  await seeNo(card);
  await checkAtEveryWidth(holder, 'proposal notice');
  await notice(holder).getByRole('link', { name: title }).click();
  await see(result(holder), 'The proposer funded the pool, and holds 4.00 shares of No.');
  await see(result(holder).getByRole('timer'), /^23h 5\dm \d\ds$/);
  const link = result(holder).getByRole('link');
  expect(await link.getAttribute('href')).toBe('https://weather.example/friday');

  await button(holder, 'Dispute result').click();
  await field(holder, 'Why is it wrong?').fill('The gauge shows 3 mm at noon.');
  await checkAtEveryWidth(holder, 'dispute dialog');
  await button(holder, 'Send dispute').click();
  await see(result(holder), 'You have disputed this result.');
  await see(result(creator), /Disputed: No[^]+The gauge shows 3 mm at noon\./);
  await seeNo(dialog(holder));
  await checkAtEveryWidth(holder, 'disputed');

  const judge = await hunch.operator();
  const operator = await visit(`/market/${marketId}`, { as: judge, viewport: PHONE });
  await button(operator, 'Resolve market').click();
  await choose(operator, /^Yes/);
  await field(operator, 'Reason').fill('The airport recorded 3 mm.');
  await button(operator, 'Resolve as Yes').click();
  await see(dialog(operator), 'Tick the box to confirm.');
  await operator.getByRole('checkbox', { name: 'This is final' }).check();
  await button(operator, 'Resolve as Yes').click();

  await see(result(holder), `Operator @${judge.user.handle} ruled Yes`);
  await see(result(holder), /Resolved: Yes[^]+The airport recorded 3 mm\./);
  expect(await ben.cash()).toBe(usd(40) + fromDecimal(held!.shares));
  const [pool] = await ada.call('GET /api/portfolio/pools');
  expect(await ada.cash()).toBe(adaBefore + fromDecimal(pool!.value));
  await checkAtEveryWidth(holder, 'resolved');

  await creator.goto('/portfolio');
  const row = creator.getByRole('table', { name: 'Your Liquidity' }).getByRole('row').last();
  await see(
    row,
    new RegExp(`Returned to cash\\s+\\$100.00\\s+\\$${Number(pool!.value).toFixed(2)}`),
  );
  await checkAtEveryWidth(creator, 'funded markets');
});

test('a rejected proposal reopens a market of fifty outcomes, and a split ends it', async () => {
  const creator = await hunch.signUp({ cash: usd(100) });
  const outcomes = FIFTY_NAMES.map((name) => ({ name }));
  const { id: marketId } = await creator.createMarket({
    title: LONG_TITLE,
    outcomes,
    liquidity: 100,
  });
  const proposal = { marketId, outcome: FIFTY_NAMES[0], evidence: 'x'.repeat(300) };
  await creator.call('POST /api/markets/:marketId/resolution', proposal);
  const page = await visit(`/market/${marketId}`, { as: await hunch.operator() });
  await see(result(page), 'holds no position');
  await see(result(page), 'Only those who hold shares here can dispute.');
  await checkAtEveryWidth(page, 'proposed fifty');

  await button(page, 'Resolve market').click();
  await dialog(page).getByRole('button', { name: 'Resolve market' }).click();
  await see(dialog(page), /Choose the outcome that won\.[^]+Give your reason\./);
  await checkAtEveryWidth(page, 'ruling fifty');
  await choose(page, 'Reject');
  await field(page, 'Reason').fill('The race has not been run.');
  await button(page, 'Reject the proposal').click();
  await see(toastOf(page), 'Trading has reopened.');
  await see(region(page, 'Trade'));
  await seeNo(result(page));

  await button(page, 'Resolve market').click();
  await choose(page, 'Split');
  await field(page, 'Runner 2 pays, in cents').fill('30');
  await field(page, 'Runner 3 pays, in cents').fill('30');
  await field(page, 'Reason').fill('A dead heat.');
  await button(page, 'Resolve as a split').click();
  await see(dialog(page), 'The payouts must add up to 100¢, not 60¢.');
  await button(page, 'Split evenly').click();
  await page.getByRole('checkbox', { name: 'This is final' }).check();
  await button(page, 'Resolve as a split').click();
  await see(result(page), /Runner 2\s+50¢ a share\s+Runner 3\s+50¢ a share/);
});

test('a pause takes the ticket and the bet buttons away, until trading resumes', async () => {
  const operator = await hunch.operator();
  const { id: marketId, title } = await hunch.openMarket({ title: 'Will the ferry sail?' });
  const reason = 'Checking a report.';
  const page = await visit(`/market/${marketId}`);
  const list = await visit('/markets?q=ferry');
  const card = list.getByRole('article').filter({ hasText: title });
  await see(region(page, 'Trade'));
  await see(card, '50%');

  await operator.call('POST /api/operator/markets/:marketId/halt', { marketId, reason });
  await see(page.getByText('An operator has paused this market.'));
  await seeNo(region(page, 'Trade'));
  await see(card, 'Trading paused');
  await operator.call('POST /api/operator/hide', { marketId, reason });
  await see(page.getByText('This market is hidden'));
  await checkAtEveryWidth(page, 'paused');
  await operator.call('POST /api/operator/markets/:marketId/resume', { marketId, reason });
  await see(region(page, 'Trade'));

  await operator.call('POST /api/operator/halt', { reason });
  await see(page.getByText('Paused', { exact: true }));
  await seeNo(region(page, 'Trade'));
  await operator.call('POST /api/operator/resume', { reason });
  await see(region(page, 'Trade'));
});

// Last, as it moves the server's clock ahead of the browser's.
test('a holder accepts a result in one tap, and its creator is then trusted', async () => {
  const [creator, holder] = [
    await hunch.signUp({ cash: usd(100) }),
    await hunch.signUp({ cash: usd(20) }),
  ];
  const market = await creator.createMarket({ liquidity: 100, endDate: hunch.timeIn(HOUR) });
  await holder.buy(market, { amount: 20 });
  const page = await visit(`/market/${market.id}`, { as: creator });
  await see(region(page, 'Trade'));

  hunch.advanceClock(2 * HOUR);
  await see(result(page), `@${creator.user.handle} is to propose the result`);
  await button(page, 'Propose result').click();
  await choose(page, /^No/);
  await see(dialog(page), 'It is final once those who lose by it accept');
  await field(page, 'Evidence').fill('Dry from dawn.');
  await checkAtEveryWidth(page, 'propose dialog');
  await button(page, 'Propose No').click();
  await see(result(page), /Holders who would lose \$[\d.]+ by it have yet to accept/);

  const phone = await visit(`/market/${market.id}`, { as: holder, viewport: PHONE });
  await see(button(phone, 'Accept and get $0.00'));
  await checkAtEveryWidth(phone, 'accept');
  await button(phone, 'Accept and get $0.00').click();
  await see(result(page), /Resolved: No[^]+It became final/);
  expect(await creator.cash()).toBe(usd(120));

  const operator = await visit(`/market/${market.id}`, { as: await hunch.operator() });
  await button(operator, 'Trust creator').click();
  await field(operator, 'Reason').fill('Known to us.');
  await dialog(operator).getByRole('button', { name: 'Trust creator' }).click();
  await see(region(operator, 'Market Info'), /1 result stood · 0 overturned\s*Trusted creator/);
});
