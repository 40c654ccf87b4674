import { expect, test } from 'vitest';
import { backUp, putBack, reappoint, signIn } from '../../api/testing/backups.ts';
import { openSection } from './console-scenes.ts';
import { checkAtEveryWidth, see, seeNo, usd, useApp } from './harness.ts';

const { hunch, visit } = useApp({ env: { HUNCH_LOG_LEVEL: 'silent' } });

test('after a restore an operator rules on one market and resumes the others', async () => {
  const [operator, ann] = [await hunch.operator(), await hunch.signUp({ cash: usd(500) })];
  const decided = await hunch.openMarket({ title: 'Will the bridge open by June?' });
  const open = await hunch.openMarket({ title: 'Will the harvest beat last year?' });
  const proposed = await ann.createMarket({ liquidity: 100 });
  await ann.buy(open, { amount: 100 });
  const result = { marketId: proposed.id, outcome: 'no', evidence: 'The gauge stayed dry.' };
  await ann.call('POST /api/markets/:marketId/resolution', result);
  await putBack(hunch, await backUp(hunch));
  await hunch.start();

  const trader = await visit(`/market/${proposed.id}`, { as: await signIn(hunch, ann) });
  const paused = trader.getByText('Paused after a restore');
  await see(trader.getByText('Time left to dispute, not counting this pause'));
  await checkAtEveryWidth(trader, 'proposal under review');
  await trader.goto(`/market/${open.id}`);
  await see(paused);
  await checkAtEveryWidth(trader, 'market under review');

  const page = await visit('/operator?tab=markets', { as: await reappoint(hunch, operator) });
  const review = page.getByRole('region', { name: 'Review after the restore' });
  const card = ({ title }: { title: string }) =>
    review.getByRole('listitem').filter({ hasText: title });
  const dialog = page.getByRole('dialog');
  async function confirm(submit: string): Promise<void> {
    await dialog.getByLabel('Reason', { exact: true }).fill('Checked against the news.');
    await dialog.getByRole('button', { name: submit }).click();
    await seeNo(dialog);
  }
  await see(review, '3 markets to review');
  await see(card(proposed), 'The gauge stayed dry.');
  await checkAtEveryWidth(page, 'console review');

  await card(decided).getByRole('button', { name: 'Resolve market' }).click();
  await dialog.getByRole('radio', { name: /^Yes/ }).check();
  await dialog.getByRole('checkbox').check();
  await confirm('Resolve as');
  await seeNo(card(decided));

  await review.getByLabel('Select all shown').check();
  await review.getByRole('button', { name: 'Resume 2 selected' }).click();
  await confirm('Resume 2 markets');
  await seeNo(review);
  await seeNo(paused);
  await openSection(page, 'Log');
  await expect.poll(() => page.getByText('Reviewed a market after a restore').count()).toBe(2);
  expect(await hunch.audit()).toEqual([]);
});
