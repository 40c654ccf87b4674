import { describe, expect, test } from 'vitest';
import { MAX_PINNED } from '../../shared/markets/tags.ts';
import { refusal, useHunch, usd } from '../../testing/hunch.ts';

const hunch = useHunch();
const reason = 'It suits our traders.';
const ids = (markets: { id: string }[]) => markets.map(({ id }) => id);
const slugs = async () => (await hunch.visitor.call('GET /api/categories')).map(({ slug }) => slug);
const browse = async (filter: object) => ids(await hunch.visitor.call('GET /api/markets', filter));
const read = ({ id }: { id: string }, from = hunch) =>
  from.visitor.call('GET /api/markets/:marketId', { marketId: id });

describe('categories', () => {
  const WEATHER = { slug: 'weather', name: 'Weather', emoji: '🌦️' };
  const add = async (fields: object) =>
    (await hunch.operator()).call('POST /api/operator/categories', {
      ...WEATHER,
      reason,
      ...fields,
    });
  const retire = async (slug: string, into: string) =>
    (await hunch.operator()).call('POST /api/operator/categories/:slug/retire', {
      slug,
      into,
      reason,
    });

  test("the host's own takes markets, and every process shows a new name at once", async () => {
    const sibling = await hunch.sibling();
    await sibling.visitor.call('GET /api/site');
    expect(await add({ slug: 'Weather' })).toEqual(WEATHER);
    const market = await hunch.openMarket({ category: 'WEATHER' });
    expect((await read(market, sibling)).category).toEqual(WEATHER);
    expect(await browse({ category: 'weather' })).toEqual([market.id]);

    const operator = await hunch.operator();
    await operator.call('PATCH /api/operator/categories/:slug', {
      slug: 'weather',
      name: 'Skies',
      reason,
    });
    expect((await read(market, sibling)).category).toEqual({ ...WEATHER, name: 'Skies' });
    await operator.call('PUT /api/operator/category-order', {
      slugs: ['weather', 'crypto'],
      reason,
    });
    expect((await slugs()).join()).toBe(
      'weather,crypto,politics,sports,entertainment,technology,economics',
    );
    const { categories } = await sibling.visitor.call('GET /api/site');
    expect(categories.map(({ slug }) => slug)).toEqual(await slugs());
  });

  test.each([
    [{ slug: 'weather', name: 'Other' }, 'slug'],
    [{ slug: 'all' }, 'slug'],
    [{ slug: 'a/b' }, 'slug'],
    [{ slug: '2028' }, 'slug'],
    [{ slug: 'games', name: ' SPORTS' }, 'name'],
    [{ slug: 'games', emoji: 'ab' }, 'emoji'],
  ])('%j is refused for its %s', async (fields, field) => {
    expect(Object.keys((await refusal(add(fields))).fields)).toEqual([field]);
  });

  test('a retired one leaves its markets, present and future, to another until it comes back', async () => {
    const before = await hunch.openMarket({ category: 'sports' });
    await retire('sports', 'entertainment');
    await retire('entertainment', 'weather');
    const after = await hunch.openMarket({ category: 'sports' });

    expect(await slugs()).not.toContain('sports');
    expect([(await read(before)).category.slug, after.category.slug]).toEqual([
      'weather',
      'weather',
    ]);
    expect(await browse({ category: 'weather' })).toHaveLength(3);
    expect(await browse({ category: 'sports' })).toHaveLength(3);
    expect((await hunch.visitor.call('GET /api/categories'))[0]!.marketCount).toBe(3);
    expect(Object.keys(await hunch.visitor.call('GET /api/trending'))).toEqual(['weather']);

    const trader = await (await hunch.signUp({ cash: usd(10) })).showPositions();
    await trader.buy(after, { amount: 10 });
    await hunch.resolve(after, { outcome: 'YES' });
    const board = await trader.call('GET /api/leaderboard', { period: 'all', category: 'weather' });
    expect(JSON.stringify(board)).toContain(trader.user.handle);

    await add({ slug: 'sports', name: 'Sport', emoji: '🏆' });
    expect(await browse({ category: 'sports' })).toEqual([after.id, before.id]);
  });

  test('nothing is retired into itself or into what is not listed, and no market is filed there', async () => {
    expect((await refusal(retire('weather', 'weather'))).status).toBe(400);
    expect((await refusal(retire('weather', 'entertainment'))).status).toBe(400);
    expect((await refusal(browse({ category: 'golf' }))).message).toMatch(
      /one of: weather, crypto/,
    );
    const { id: marketId } = await hunch.openMarket();
    const amendment = { marketId, category: 'golf', reason };
    const amended = (await hunch.operator()).call('PATCH /api/markets/:marketId', amendment);
    expect(Object.keys((await refusal(amended)).fields)).toEqual(['category']);
  });
});

test('tags have one spelling, are found by filter and search, and make no new version', async () => {
  const market = await hunch.openMarket({ tags: ['#US Election', 'us_election', 'Señado'] });
  expect(market.tags).toEqual(['us-election', 'señado']);
  expect(await browse({ tag: 'US Election' })).toEqual([market.id]);
  expect(await browse({ search: 'senado' })).toEqual([market.id]);

  const change = { marketId: market.id, tags: ['senate'], reason };
  const tagged = await (
    await hunch.operator()
  ).call('PUT /api/operator/markets/:marketId/tags', change);
  expect(tagged).toMatchObject({ tags: ['senate'], version: market.version });
  expect(await browse({ tag: 'us-election' })).toEqual([]);
  expect(await hunch.visitor.call('GET /api/tags')).toEqual([{ tag: 'senate', marketCount: 1 }]);
  const error = await refusal(hunch.openMarket({ tags: ['<b>'] }));
  expect(Object.keys(error.fields)).toEqual(['tags.0']);
});

test('the last pinned comes first, and a resolved market gives up its place', async () => {
  const operator = await hunch.operator();
  const pin = ({ id }: { id: string }) =>
    operator.call('POST /api/operator/markets/:marketId/pin', { marketId: id, reason });
  const pinned = async () => ids(await hunch.visitor.call('GET /api/pinned'));
  const [spare, ...markets] = await Promise.all(
    Array.from({ length: MAX_PINNED + 1 }, () => hunch.openMarket({ liquidity: '10' })),
  );
  for (const market of markets) await pin(market);
  expect(await pinned()).toEqual(ids(markets).reverse());
  expect((await refusal(pin(spare!))).code).toBe('limit_reached');
  expect(ids(await pin(markets[0]!))[0]).toBe(markets[0]!.id);

  await hunch.resolve(markets[0]!, { outcome: 'YES' });
  expect(await pinned()).not.toContain(markets[0]!.id);
  await pin(spare!);
  await operator.call('POST /api/operator/markets/:marketId/unpin', {
    marketId: spare!.id,
    reason,
  });
  expect(await pinned()).toEqual(ids(markets.slice(1)).reverse());
});
