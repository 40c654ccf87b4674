import { Schema } from 'mongoose';
import { expect, test } from 'vitest';
import { scratchDatabase } from '../../testing/scratch.ts';
import { findPage, type PageOrder } from './paging.ts';

const ROWS = [2, 0, 1, 1, 1, 2, 0].map((rank, index) => ({
  _id: `row${index}`,
  name: 'x'.repeat(rank),
  score: rank / 3,
  volume: 2n ** 60n + BigInt(rank),
  at: new Date(rank),
}));
type Row = (typeof ROWS)[number];
const BY_RANK = ['row1', 'row6', 'row2', 'row3', 'row4', 'row0', 'row5'];

async function table() {
  const { db } = await scratchDatabase();
  const fields = { _id: String, name: String, score: Number, volume: BigInt, at: Date };
  const model = db.model<Row>('rows', new Schema<Row>(fields));
  await model.insertMany(ROWS);
  const page = (order: PageOrder<Row>, cursor?: string, filter = {}) =>
    findPage(model, filter, order, { limit: 2, cursor });

  async function walk(order: PageOrder<Row>, filter = {}, from?: string): Promise<string[]> {
    const { items, nextCursor } = await page(order, from, filter);
    expect(items).not.toEqual([]);
    const ids = items.map(({ _id }) => _id);
    return nextCursor ? [...ids, ...(await walk(order, filter, nextCursor))] : ids;
  }
  return { model, page, walk };
}

test('pages give each row once, in order, through ties and for every kind of key', async () => {
  const { walk } = await table();
  for (const by of ['name', 'score', 'volume', 'at'] as const) {
    expect(await walk({ by, direction: 1 })).toEqual(BY_RANK);
    expect(await walk({ by, direction: -1 })).toEqual(BY_RANK.toReversed());
  }
  expect(await walk({ by: '_id', direction: 1 })).toEqual(BY_RANK.toSorted());
});

test('a filter with its own $or holds on every page, and a full last page has no cursor', async () => {
  const { walk } = await table();
  const filter = { $or: [{ name: '' }, { name: 'xx' }] };
  expect(await walk({ by: 'at', direction: 1 }, filter)).toEqual(['row1', 'row6', 'row0', 'row5']);
});

test('a row that is added in front does not shift later pages', async () => {
  const { model, page, walk } = await table();
  const order = { by: 'score', direction: 1 } as const;
  const { nextCursor } = await page(order);
  await model.create({ _id: 'new', score: -1 });
  expect(await walk(order, {}, nextCursor)).toEqual(BY_RANK.slice(2));
});

test('a cursor that the list did not give out is refused by name', async () => {
  const { page } = await table();
  const forge = (parts: unknown) => Buffer.from(JSON.stringify(parts)).toString('base64url');
  const cursors = [
    ['score', 'nonsense'],
    ['score', forge(null)],
    ['score', forge(['number', 'NaN', 'row1'])],
    ['score', forge(['number', '1', { $ne: null }])],
    ['score', (await page({ by: 'name', direction: 1 })).nextCursor],
    ['volume', forge(['bigint', '1.5', 'row1'])],
    ['at', forge(['object', '1e99', 'row1'])],
  ] as const;
  for (const [by, cursor] of cursors) {
    await expect(page({ by, direction: 1 }, cursor)).rejects.toMatchObject({
      code: 'invalid',
      fields: { cursor: expect.any(String) },
    });
  }
});
