import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { nextSample, payRewards, REWARD_JOBS } from '../../api/testing/rewards.ts';
import { checkAtEveryWidth, checkScreen, PASSWORD, see, seeNo, usd, useApp } from './harness.ts';

const { hunch, visit } = useApp({ skippedJobs: REWARD_JOBS });

test('the host offers rewards, a maker earns them, and her link brings a trader', async () => {
  const [operator, ann] = await Promise.all([hunch.operator(), hunch.signUp({ cash: usd(5_000) })]);
  const reason = 'To draw liquidity';
  await operator.call('PUT /api/operator/fees', { rate: '0.02', reason });
  const gift = { id: randomUUID(), amount: 500, reason };
  await operator.call('POST /api/operator/sports/house/funds', gift);
  const market = await hunch.openMarket();

  const host = await visit('/operator?tab=rewards', { as: operator });
  async function save(label: string, figure: string) {
    const sheet = host.getByRole('dialog');
    await sheet.getByLabel(label).fill(figure);
    await sheet.getByLabel('Reason').fill(reason);
    await sheet.getByRole('button', { name: 'Save' }).click();
    await seeNo(sheet);
  }
  await host.getByLabel('Find a market to reward').fill('lisbon');
  await host.getByRole('button', { name: /^Add a reward/ }).click();
  await save('Each day', '28,80');
  await see(host.getByRole('list', { name: 'Markets with a reward' }), '$28.80 a day');
  await host.getByRole('button', { name: 'Set the share' }).click();
  await save("Part of the house's half", '20%');
  await see(host.getByRole('region', { name: 'Referrals' }), 'gets 20% of');
  await checkAtEveryWidth(host, 'rewards console');

  const page = await visit(`/market/${market.id}?outcome=yes&amount=3000&limit=49`, { as: ann });
  await see(page.getByText('Can earn rewards'));
  await ann.buy(market, { shares: 3_000, limitPrice: 0.49, position: 'no' });
  await see(page.getByText('Earns rewards while it rests'));
  await checkScreen(page, 'order that earns rewards');
  await ann.buy(market, { shares: 3_000, limitPrice: 0.49 });
  await nextSample(hunch);
  await payRewards(hunch);
  await nextSample(hunch);

  await page.getByRole('contentinfo').getByRole('link', { name: 'Rewards' }).click();
  await see(page.getByRole('region', { name: 'Your earnings' }), /In all\s+\$0\.02/i);
  await see(page.getByRole('region', { name: 'Markets that pay makers' }), /\$28\.80\s+a day/);
  await checkAtEveryWidth(page, 'rewards');

  const link = new URL(await page.getByText(/\?ref=/).innerText());
  expect(link.origin).toBe(hunch.url);
  const friend = await visit(link.pathname + link.search);
  await see(friend.getByRole('heading', { name: 'Rewards' }));
  await checkScreen(friend, 'landing with rewards');
  await friend.goto('/landing');
  await friend.getByRole('button', { name: 'Create an account' }).click();
  const form = friend.getByRole('dialog');
  await form.getByLabel('Email').fill('friend@example.com');
  await form.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await form.getByRole('button', { name: 'Create Account' }).click();
  await seeNo(form);
  await page.reload();
  await see(page.getByRole('region', { name: 'Invite traders' }), /by your link\s+1$/);
});
