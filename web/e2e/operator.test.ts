import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { NodeFaults } from '../../api/testing/node-faults.ts';
import { withdrawer } from '../../api/testing/withdrawer.ts';
import { openSection, sectionLink, shownSection } from './console-scenes.ts';
import {
  checkAtEveryWidth,
  checkScreen,
  PHONE,
  see,
  seeNo,
  toastOf,
  usd,
  useApp,
} from './harness.ts';

const faults = new NodeFaults();
const { hunch, visit } = useApp({ wrapTransport: faults.wrapTransport });

const MARKUP = '<img src=x onerror=alert(1)> Buy my coin';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole('tab', { name });
const card = (page: Page, text: string) =>
  shownSection(page).getByRole('listitem').filter({ hasText: text }).first();

async function giveReason(
  page: Page,
  submit: string,
  { reason = 'Checked it', toast = '' } = {},
): Promise<void> {
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Reason', { exact: true }).fill(reason);
  await dialog.getByRole('button', { name: submit }).click();
  // First, since a toast may be gone by the time that the page has settled.
  if (toast) await see(toastOf(page), toast);
  await seeNo(dialog);
}

test('an operator halts and rules on a disputed market, and halts everything for all to see', async () => {
  const [operator, ann, bob] = await Promise.all([
    hunch.operator(),
    hunch.signUp({ cash: usd(100) }),
    hunch.signUp({ cash: usd(100) }),
  ]);
  const market = await ann.createMarket({ liquidity: 50 });
  const marketId = market.id;
  await bob.buy(market, { amount: 20 });
  await ann.call('POST /api/markets/:marketId/resolution', {
    marketId,
    outcome: 'no',
    evidence: 'The gauge stayed dry.',
  });
  await bob.call('POST /api/markets/:marketId/disputes', { marketId, reason: 'It shows 3 mm.' });

  const trader = await visit('/operator', { as: bob });
  await see(trader.getByRole('heading', { name: 'For operators only' }));
  const page = await visit('/operator?tab=markets', { as: operator });
  await see(card(page, market.title), /The gauge stayed dry[^]*It shows 3 mm/);
  await see(sectionLink(page, 'Markets'), '1');
  await checkAtEveryWidth(page, 'console markets');

  await button(page, 'Halt').click();
  await button(page, 'Halt market').click();
  await see(page.getByText('Give your reason.'));
  await giveReason(page, 'Halt market');
  await see(card(page, market.title), 'Halted');

  await button(page, 'Resolve market').click();
  await page.getByRole('dialog').getByRole('radio', { name: /^Yes/ }).check();
  await page.getByRole('dialog').getByRole('checkbox').check();
  await giveReason(page, 'Resolve as', { reason: 'The airport reports 3 mm.' });
  await see(page.getByText('No market is disputed'));

  const banner = trader.getByText('An operator has paused all trading.');
  await button(page, 'Halt all trading').click();
  await giveReason(page, 'Halt all trading');
  await see(banner);
  await button(page, 'Resume all trading').click();
  await giveReason(page, 'Resume all trading');
  await seeNo(banner);

  await openSection(page, 'Sports');
  await see(shownSection(page).getByRole('heading', { name: /house/i }));
  await openSection(page, 'Log');
  await see(card(page, 'Resolved a market'), /Lisbon[^]*The airport reports 3 mm/);
  await checkAtEveryWidth(page, 'console log');
});

test('a trader reports from a phone, and an operator hides the comment and suspends its author', async () => {
  const [operator, market, ann, spammer] = await Promise.all([
    hunch.operator(),
    hunch.openMarket({ title: 'Will the bridge open?' }),
    hunch.signUp(),
    hunch.signUp({ email: 'spammer@example.com' }),
  ]);
  await spammer.call('POST /api/markets/:marketId/comments', { marketId: market.id, body: MARKUP });

  const phone = await visit(`/market/${market.id}`, { as: ann, viewport: PHONE });
  await button(phone, 'Report this market').click();
  await giveReason(phone, 'Send report', { reason: 'Which bridge?', toast: 'Report sent' });
  await tab(phone, 'Comments').click();
  await button(phone, 'Report').click();
  await button(phone, 'Spam').click();
  await checkScreen(phone, 'report dialog');
  await button(phone, 'Send report').click();
  await seeNo(phone.getByRole('dialog'));

  const page = await visit('/operator?tab=reports', { as: operator });
  await see(card(page, MARKUP), 'Spam');
  await checkAtEveryWidth(page, 'console reports');
  await card(page, 'Which bridge?').getByRole('button', { name: 'Dismiss' }).click();
  await giveReason(page, 'Dismiss reports');
  await card(page, MARKUP).getByRole('button', { name: 'Hide' }).click();
  await giveReason(page, 'Hide comment');
  await see(page.getByText('No open reports'));
  expect(await ann.call('GET /api/markets/:marketId/comments', { marketId: market.id })).toEqual(
    [],
  );

  await openSection(page, 'Accounts');
  await page.getByLabel('Handle, email, wallet or signature').fill(' Spammer@');
  await button(page, 'Suspend').click();
  await giveReason(page, 'Suspend trading');
  await see(page.getByRole('list', { name: 'Restricted accounts' }), 'spammer@example.com');
  await button(page, 'Hold withdrawals').first().click();
  await page.getByRole('dialog').getByLabel('3 days').check();
  await checkScreen(page, 'hold withdrawals');
  await giveReason(page, 'Hold withdrawals');
  await see(page.getByRole('list', { name: 'Restricted accounts' }), 'Withdrawals held until');
  await checkAtEveryWidth(page, 'console accounts');
});

test('an operator assigns a transfer in suspense and tries a stuck withdrawal', async () => {
  const [operator, { ann, withdraw, ended }, exchange] = await Promise.all([
    hunch.operator(),
    withdrawer(hunch),
    hunch.wallet(),
  ]);
  await exchange.transfer(hunch.deps.chain.depositAddress, usd(7));
  await expect.poll(() => operator.call('GET /api/operator/suspense')).toHaveLength(1);
  faults.set('sendTransaction', () => ({ result: 'dropped' }));
  await withdraw();
  hunch.advanceClock(3 * 60_000);

  const page = await visit('/operator?tab=money', { as: operator });
  await see(page.getByText('Backed in full'));
  await see(page.getByRole('region', { name: 'Withdrawals' }), /\$10\.00\s+Stuck/);
  await button(page, 'Find its owner').click();
  await page.getByLabel('Handle, email, wallet or signature').fill(ann.user.handle);
  await button(page, 'Try now').click();
  await giveReason(page, 'Try now', { toast: 'Withdrawal tried' });
  await checkAtEveryWidth(page, 'console money');
  faults.heal();
  await ended();

  await button(page, 'Assign $7.00').click();
  await giveReason(page, 'Credit $7.00');
  await see(page.getByText('Every transfer has its owner'));
  await see(page.getByText('No withdrawal is waiting'));
  expect(await ann.cash()).toBe(usd(47));
});
