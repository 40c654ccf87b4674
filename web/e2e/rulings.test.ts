import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { HOUR } from '../../api/shared/time.ts';
import { heldMarket, newOperator } from '../../api/testing/results.ts';
import { checkAtEveryWidth, PHONE, see, seeNo, toastOf, usd, useApp } from './harness.ts';
import { button, field, region } from './market-scenes.ts';
import { choose } from './resolution-scenes.ts';

const { hunch, visit } = useApp({ env: { HUNCH_RULING_SECONDS: '3600' } });

const result = (page: Page) => region(page, 'Result');
const dialog = (page: Page) => page.getByRole('dialog');

test('a ruling is objected to, and another operator replaces it before it pays', async () => {
  const { holder, market, shares, after } = await heldMarket(hunch);
  const path = `/market/${market.id}`;
  const trader = await visit(path, { as: holder, viewport: PHONE });
  const first = await visit(path, { as: await hunch.operator() });
  const second = await visit('/operator?tab=markets', { as: await newOperator(hunch) });

  await button(first, 'Resolve market').click();
  await dialog(first).getByRole('radio', { name: /^No/ }).check();
  await see(dialog(first), /Resolves by the gauge[^]+\$0\.00\s+[-−]\$40\.00[^]+It pays in 1 hour/);
  await field(first, 'Reason').fill('The gauge stayed dry.');
  await checkAtEveryWidth(first, 'ruling dialog');
  await button(first, 'Resolve as No').click();

  await see(result(trader), /Ruled: No[^]+If this stands, you get \$0\.00\. Yes would pay you/);
  await checkAtEveryWidth(trader, 'ruling waits');
  await button(trader, 'Object to ruling').click();
  await field(trader, 'Why is it wrong?').fill('That was Thursday.');
  await button(trader, 'Send objection').click();
  await see(result(trader), /Ruling on hold: No[^]+You have objected to this ruling/);
  await button(first, 'Review ruling').click();
  await see(dialog(first), 'Another operator decides');

  await second.reload();
  await see(second.getByRole('list', { name: 'Disputes' }), 'That was Thursday.');
  await button(second, 'Review ruling').click();
  await choose(second, /^Yes/);
  await field(second, 'Reason').fill('Friday had 3 mm.');
  await button(second, 'Resolve as Yes').click();
  await see(result(trader), /Ruled: Yes[^]+ruled No[^]+That was Thursday\.[^]+Friday had 3 mm/);
  expect(await holder.cash()).toBe(usd(60));

  await after(HOUR);
  await see(result(trader), /Resolved: Yes[^]+The wait ended/);
  expect(await holder.cash()).toBe(usd(60) + shares);
});

test('one proposal is accepted from its notice, two are confirmed, and a void is ruled', async () => {
  const all = await Promise.all([1, 2, 3, 4].map(() => heldMarket(hunch)));
  const [accepted, confirmed, alsoConfirmed, voided] = all;
  hunch.advanceClock(2 * HOUR);
  for (const each of [accepted, confirmed, alsoConfirmed]) await each!.propose({ outcome: 'NO' });

  const inbox = await visit('/notices', { as: accepted!.holder, viewport: PHONE });
  const accept = inbox.getByRole('list', { name: 'Notices' }).getByRole('button');
  await see(accept, 'Accept and get $0.00');
  await checkAtEveryWidth(inbox, 'accept from the inbox');
  await accept.click();
  await see(toastOf(inbox), 'The result is final.');
  expect(await accepted!.creator.cash()).toBe(usd(1040));

  const creator = await visit(`/market/${voided!.market.id}`, { as: voided!.creator });
  await button(creator, 'Propose result').click();
  await choose(creator, 'Void');
  await see(dialog(creator), 'Only an operator can void.');
  await field(creator, 'Evidence').fill('The gauge was stolen.');
  await button(creator, 'Propose to void it').click();
  const holder = await visit(`/market/${voided!.market.id}`, { as: voided!.holder });
  await see(result(holder), /Proposed: Void\s+Only an operator can void/);
  await seeNo(button(holder, /^Accept/));

  const page = await visit('/operator?tab=markets&queue=waiting', { as: await hunch.operator() });
  await page.getByRole('checkbox', { name: 'Select all shown' }).check();
  await checkAtEveryWidth(page, 'console confirmations');
  await button(page, 'Confirm 2 selected').click();
  await button(page, 'The evidence meets the rules.').click();
  await button(page, 'Confirm 2 results').click();
  await seeNo(page.getByRole('checkbox'));
  await button(page, 'Resolve market').click();
  await choose(page, 'Void');
  await field(page, 'Reason').fill('Nothing was measured.');
  await button(page, 'Void this market').click();
  await see(result(holder), 'Ruled: Void');

  expect((await confirmed!.after(HOUR)).status).toBe('resolved');
  await see(result(holder), 'Market voided');
  await see(region(creator, 'Market Info'), '1 result stood');
});
