import { expect, test } from 'vitest';
import { sheetOf } from '../../api/testing/sheets.ts';
import { openSection } from './console-scenes.ts';
import { checkAtEveryWidth, see, seeNo, useApp } from './harness.ts';

const { hunch, visit } = useApp();

test('a host adds a category, imports into it, pins a market and starts a recurring one', async () => {
  const operator = await hunch.operator();
  const page = await visit('/operator?tab=categories', {
    as: operator,
    timezoneId: 'Europe/Lisbon',
  });
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const region = (name: string) => page.getByRole('region', { name, exact: true });
  const sheet = page.getByRole('dialog');
  async function confirm(name: string) {
    await sheet.getByLabel('Reason', { exact: true }).fill('For the launch');
    await sheet.getByRole('button', { name, exact: true }).click();
    await seeNo(sheet);
  }

  await button('Add category').click();
  await sheet.getByLabel('Name').fill('Local news');
  await sheet.getByLabel('Emoji').fill('🏘️');
  await confirm('Add category');
  await button('Retire Crypto').click();
  await sheet.getByLabel('Show its markets in').selectOption('economics');
  await confirm('Retire category');
  await button('Move Local news up').click();
  await button('Save order').click();
  await confirm('Save order');
  await see(
    page.getByRole('navigation', { name: 'Markets links' }),
    /Technology\s+Local news\s+Economics/,
  );
  await checkAtEveryWidth(page, 'categories console');

  await openSection(page, 'Import');
  const choose = (rows: object[]) =>
    page.getByLabel('Spreadsheet').setInputFiles({
      name: 'launch.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(sheetOf(rows)),
    });
  const bridge = {
    title: 'Will the bridge open on time?',
    category: 'Local news',
    tags: 'Town hall',
    odds: '40%',
  };
  const vote = {
    title: 'Which design wins?',
    outcomes: 'Garden|Fountain|Market|Other',
    odds: '60|30|9|0',
  };
  await choose([bridge, { ...vote, outcomes: 'Garden|garden', liquidity: 'lots' }]);
  await see(
    region('Problems'),
    /Row 3, outcomes:.*“Garden\|garden”\s+The outcome "garden" is repeated/s,
  );
  await seeNo(button(/^Open \d+ market/));
  await checkAtEveryWidth(page, 'import with problems');
  await choose([bridge, vote]);
  await button(/Which design wins/).click();
  await see(region('Preview'), /Cost\s+\$200\.00.*Other 0\.1%\s+Odds adjusted/is);
  await checkAtEveryWidth(page, 'import preview');
  await button('Open 2 markets').click();
  await confirm('Open for $200.00');
  await see(page.getByText('Opened 2 markets'));

  await openSection(page, 'Recurring');
  await button('New template').click();
  await page.getByLabel('Question', { exact: true }).fill('Will it rain on {date}?');
  await page.getByRole('radio', { name: 'Local news' }).check();
  await page.getByLabel('Rules', { exact: true }).fill('Yes if it rains by {time}.');
  await page.getByLabel('Source').fill('The gauge at the airport');
  await see(region('Review'), /Will it rain on \w+ \d+, 20\d\d\?\s+Opens now/);
  await region('Review').scrollIntoViewIfNeeded();
  await checkAtEveryWidth(page, 'recurring form');
  await button('Start repeating').click();
  await confirm('Start repeating');
  await see(region('Recurring markets'), /\$100 a week from your cash.*1 market so far/s);
  await checkAtEveryWidth(page, 'recurring console');

  await page.goto('/markets?category=local-news');
  await page.getByRole('link', { name: bridge.title }).click();
  await button('Pin').click();
  await confirm('Pin market');
  await button('Tags').click();
  await sheet.getByLabel('Tags').fill('Town hall, Bridges');
  await confirm('Save tags');
  await page.getByRole('link', { name: '#bridges' }).click();
  await see(page.getByRole('heading', { name: '#bridges', level: 1 }));
  await see(page.getByRole('link', { name: bridge.title }));
  expect(await operator.call('GET /api/pinned')).toMatchObject([{ title: bridge.title }]);
});
