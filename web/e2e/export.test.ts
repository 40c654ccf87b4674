import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { checkAtEveryWidth, see, seeNo, usd, useApp } from './harness.ts';
import { button, dialog } from './market-scenes.ts';

const { hunch, visit } = useApp();

test("the record downloads for days in the trader's zone, and says why when it cannot", async () => {
  const ann = await hunch.signUp({ cash: usd(50) });
  await ann.buy(await hunch.openMarket({ title: '=1+1' }), { amount: '12.5' });
  const page = await visit('/portfolio', { as: ann, timezoneId: 'Asia/Tokyo' });
  const sheet = dialog(page, 'Export your record');
  const submit = button(sheet, 'Download CSV');
  async function download() {
    const [file] = await Promise.all([page.waitForEvent('download'), submit.click()]);
    await seeNo(sheet);
    expect(file.url()).toContain(`${hunch.url}/api/portfolio/export.csv?`);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
  }

  await button(page, 'Export').click();
  const whole = await download();
  expect(whole.name).toBe('hunch-statement.csv');
  expect(whole.text).toMatch(/^\uFEFFdate,.*\r\n.*,deposit,.*\r\n.*,'=1\+1,.*,-12\.5,37\.5,/);

  await button(page, 'Export').click();
  await sheet.getByLabel('From', { exact: true }).pressSequentially('03');
  await submit.click();
  await see(sheet, 'Finish this date.');
  await sheet.getByLabel('From', { exact: true }).fill('2999-03-01');
  await sheet.getByLabel('To', { exact: true }).fill('2999-02-28');
  await submit.click();
  await see(sheet, 'Must not be before From.');
  await sheet.getByLabel('To', { exact: true }).fill('2999-03-01');
  await checkAtEveryWidth(page, 'export');

  const busy = { status: 503, json: { code: 'unavailable', message: 'Hunch is busy.' } };
  await page.route('**/export.csv*', (route) => route.fulfill(busy), { times: 1 });
  await submit.click();
  await see(sheet.getByRole('alert'), 'Hunch is busy.');

  const asked = page.waitForRequest('**/export.csv*');
  const day = await download();
  expect(new URL((await asked).url()).searchParams.get('to')).toBe('2999-03-01T15:00:00.000Z');
  expect(day.name).toBe('hunch-statement-from-2999-03-01-to-2999-03-01.csv');
  expect(day.text).toMatch(
    /\r\n[\d-]+,2999-02-28T15:00:00\.000Z,opening_balance,+37\.5,37\.5,+\r\n$/,
  );

  await button(page, 'Export').click();
  await page.context().setOffline(true);
  await see(sheet, 'Exporting needs a connection.');
  expect(await submit.isDisabled()).toBe(true);
});
