import { randomUUID } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { markets } from '../../../exchange/index.ts';
import { MongoStore } from '../../../ledger/index.ts';
import { MAX_OUTCOMES } from '../../../shared/limits.ts';
import { MAX_IMPORT_BYTES, MAX_IMPORT_ROWS } from '../../../shared/markets/import.ts';
import { PASSWORD, refusal, useHunch, usd, type Trader } from '../../../testing/hunch.ts';
import { sheetOf } from '../../../testing/sheets.ts';
import { makeOperator } from '../../identity/index.ts';

const hunch = useHunch();
const encode = (text: string) => Buffer.from(text).toString('base64');
const count = () => markets.model(hunch.deps.db).countDocuments();
const questions = (length: number) => Array.from({ length }, () => ({ title: `${randomUUID()}?` }));

async function operatorWith(dollars: number) {
  const trader = await hunch.signUp({ cash: usd(dollars) });
  await makeOperator(hunch.deps.db, trader.user.email);
  return trader;
}
const preview = (by: Trader, text: string) =>
  by.call('POST /api/operator/imports/preview', { file: encode(text) });
const send = (by: Trader, text: string, timeZone?: string) =>
  by.call('POST /api/operator/imports', {
    id: randomUUID(),
    file: encode(text),
    reason: 'Launch.',
    timeZone,
  });

test('the template previews with its cost, and opens as it was shown', async () => {
  const operator = await operatorWith(350);
  const template = await (await operator.fetch('/api/operator/imports/template')).text();
  const shown = await preview(operator, template);
  expect(shown).toMatchObject({ cost: '350', problems: [], ignored: [], refusal: null });
  expect(await count()).toBe(0);

  expect(await send(operator, template)).toEqual({ opened: 2, skipped: 0, cost: '350' });
  for (const { row, isNew, oddsAdjusted, ...market } of shown.markets) {
    expect([row > 1, isNew, oddsAdjusted]).toEqual([true, true, false]);
    const marketId = market.id;
    expect(await operator.call('GET /api/markets/:marketId', { marketId })).toMatchObject(market);
  }
  expect(await operator.cash()).toBe(0n);
  const [logged] = await operator.call('GET /api/operator/actions');
  expect(logged).toMatchObject({ action: 'import_markets', amount: '350', reason: 'Launch.' });
});

test('a row opens once, whoever imports it, in whichever zone, and even at the same moment', async () => {
  const [ann, bo, sibling] = [
    await operatorWith(400),
    await operatorWith(400),
    await hunch.sibling(),
  ];
  const rows = questions(3);
  const both = await Promise.all([
    send(ann, sheetOf(rows)),
    send(bo.via(sibling), sheetOf(rows), 'Asia/Tokyo'),
  ]);
  expect(both.map(({ opened }) => opened).sort()).toEqual([0, 3]);

  const grown = sheetOf([...questions(1), ...rows]);
  expect((await preview(bo, grown)).markets.map(({ isNew }) => isNew)).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect(await send(bo, grown)).toEqual({ opened: 1, skipped: 3, cost: '100' });
  expect((await ann.cash()) + (await bo.cash())).toBe(usd(400));
});

test('a wrong last row, too little cash or a break opens nothing', async () => {
  const [operator, before] = [await operatorWith(11_999), await count()];
  const late = sheetOf([...questions(100), { end_date: '2020-01-01' }]);
  expect((await refusal(send(operator, late))).message).toMatch(
    /Row 102: end_date is "2020-01-01". That time has passed/,
  );

  const dear = sheetOf(questions(120));
  const short = 'Funding these 120 markets needs $12,000.00, and you have $11,999.00 in cash.';
  expect((await preview(operator, dear)).refusal).toBe(short);
  expect(await refusal(send(operator, dear))).toMatchObject({
    code: 'insufficient_cash',
    message: expect.stringContaining(short),
  });

  await operator.call('POST /api/user/limits/exclusion', { days: 1, password: PASSWORD });
  expect((await refusal(send(operator, sheetOf(questions(1))))).code).toBe('self_excluded');
  expect([await count(), await operator.cash()]).toEqual([before, usd(11_999)]);
});

test('the largest import is one commit, so a crash leaves all of it or none', async () => {
  const words = Array.from({ length: 40 }, (_, n) => (n + 1_296).toString(36)).join(' ');
  const outcomes = Array.from({ length: MAX_OUTCOMES }, (_, n) => `o${n}`).join('|');
  const text = sheetOf(
    questions(MAX_IMPORT_ROWS).map((row) => ({
      ...row,
      description: words,
      outcomes,
      rules: 'x'.repeat(1_600),
    })),
  );
  expect(text.length / MAX_IMPORT_BYTES).toBeGreaterThan(0.9);
  const [operator, before] = [await hunch.operator(), await count()];

  const commit = vi.spyOn(MongoStore.prototype, 'commit');
  expect((await send(operator, text)).opened).toBe(MAX_IMPORT_ROWS);
  const sizes = commit.mock.calls.map(
    ([{ changes }]) => changes.filter(({ table }) => table === markets.name).length,
  );
  commit.mockRestore();
  expect(new Set(sizes.filter(Boolean))).toEqual(new Set([MAX_IMPORT_ROWS]));
  expect(await count()).toBe(before + MAX_IMPORT_ROWS);
  expect((await refusal(send(operator, text.padEnd(MAX_IMPORT_BYTES + 1)))).message).toContain(
    '1 MiB',
  );
});
