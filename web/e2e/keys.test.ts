import { expect, test } from 'vitest';
import { refusal } from '../../api/testing/hunch.ts';
import { checkAtEveryWidth, see, seeNo, toastOf, useApp, usd } from './harness.ts';
import { betButton, historyOf, openBet, press, scene } from './phantom-scenes.ts';

const app = useApp({ env: { HUNCH_COUNTRY_HEADER: 'X-Country', HUNCH_BLOCKED_COUNTRIES: 'FR' } });
const { hunch, visit } = app;

test('a key is made, shown once and revoked, and the reference says how to use it', async () => {
  const ann = await hunch.signUp();
  const page = await visit('/settings/keys', { as: ann });
  await see(page.getByText('No API keys'));
  await press(page, 'Create key');
  await see(page.getByText('Name the key'));
  await page.getByLabel('Name').fill('Market maker');
  await page.getByRole('radio', { name: 'Read and trade' }).check();
  await see(page.getByText('can lose your whole balance'));
  await press(page, 'Create key');

  const key = await page.getByRole('group', { name: 'Your new key' }).innerText();
  expect(await ann.usingKey(key).call('POST /api/orders/cancel-all')).toEqual({ cancelled: [] });
  const row = page.getByRole('list', { name: 'Your keys' });
  await see(row, new RegExp(`Market maker\\s+Read and trade\\s+Ends in ${key.slice(-4)}`));
  await checkAtEveryWidth(page, 'new key');
  await press(page, 'Done');
  await seeNo(page.getByText(key));

  await press(row, 'Revoke Market maker');
  await press(row, 'Revoke for good');
  await see(toastOf(page), 'Key revoked');
  expect((await refusal(ann.usingKey(key).call('GET /api/orders'))).status).toBe(401);

  await page.getByRole('main').getByRole('link', { name: 'API reference' }).click();
  await see(page.getByText('/api/portfolio/export.csv'));
  await page.getByLabel('Find a call').fill('post orders buy');
  await seeNo(page.getByText('/api/portfolio/export.csv'));
  await checkAtEveryWidth(page, 'API reference');
  await page.getByText('Buy or sell with cash').click();
  await see(
    page.locator('details[open]'),
    /a trade key[^]*Bearer \$HUNCH_KEY[^]*"side":"buy","amount":"10"[^]*limitPrice[^]*Answer 200[^]*filledShares/,
  );
});

test('in a blocked country the app says so, and asks the wallet for nothing', async () => {
  const extraHTTPHeaders = { 'X-Country': 'FR' };
  const { page, trader, wallet, market } = await scene(app, { extraHTTPHeaders });
  await see(page.getByText('No new accounts or bets from your location (France)'));
  await openBet(page, market, '5');
  await betButton(page).click();
  await see(toastOf(page), 'You can still log in, sell, cancel orders and withdraw.');
  expect([await wallet.usdc(), await historyOf(trader)]).toEqual([usd(100), []]);
});
