import { expect, test } from 'vitest';
import { keyRows, revokeAllKeys } from '../../../http/keys.ts';
import { MAX_KEYS } from '../../../shared/accounts/keys.ts';
import { MINUTE } from '../../../shared/time.ts';
import { Agent, refusal, usd, useHunch } from '../../../testing/hunch.ts';
import { Listener } from '../../../testing/listener.ts';

const hunch = useHunch();

test('a key is shown once, stored hashed, and listed with its last use', async () => {
  const ann = await hunch.signUp();
  const { key, ...listed } = await ann.call('POST /api/keys', { name: ' Bot ', scope: 'read' });
  expect(key).toMatch(/^hunch_[0-9a-f]{64}$/);
  expect(listed).toMatchObject({ name: 'Bot', ending: key.slice(-4), lastUsedAt: null });
  expect(await ann.call('GET /api/keys')).toEqual([listed]);
  const stored = await keyRows(hunch.deps.db).findById(listed.id).lean();
  expect(JSON.stringify(stored)).not.toContain(key.slice(6, -4));

  const program = ann.usingKey(key);
  const lastUse = async () => (await ann.call('GET /api/keys'))[0]!.lastUsedAt;
  await program.call('GET /api/portfolio');
  await expect.poll(lastUse).not.toBeNull();
  const first = await lastUse();
  await program.call('GET /api/portfolio');
  expect(await lastUse()).toBe(first);
  hunch.advanceClock(MINUTE);
  await program.call('GET /api/portfolio');
  await expect.poll(lastUse).not.toBe(first);
});

test('a trade key trades and hears its fills; a read key only hears them', async () => {
  const market = await hunch.openMarket();
  const ann = await hunch.signUp({ cash: usd(20) });
  const [reader, trader] = [await ann.withKey('read'), await ann.withKey('trade')];
  const listener = await Listener.connect(reader);

  expect((await refusal(reader.buy(market, { amount: 5 }))).message).toBe(
    '403: This API key can only read. Use one with the trade scope.',
  );
  const order = await trader.buy(market, { amount: 5 });
  expect((await listener.heard('fill')).orderId).toBe(order.id);
  expect(await reader.cash()).toBe(usd(15));
});

test('a revoked key stops working in every process, and its sockets close', async () => {
  const sibling = await hunch.sibling();
  const ann = await hunch.signUp();
  const { id, key } = await ann.call('POST /api/keys', { name: 'Bot', scope: 'trade' });
  const [here, there] = [ann.usingKey(key), ann.via(sibling).usingKey(key)];
  const sockets = await Promise.all([here, there, ann].map((agent) => Listener.connect(agent)));

  await ann.call('DELETE /api/keys/:id', { id });
  expect((await refusal(there.call('GET /api/orders'))).message).toBe('401: Unauthorized');
  await expect(Listener.connect(there)).rejects.toThrow('401');
  await expect
    .poll(() => sockets.map(({ closeCode }) => closeCode), { timeout: 20_000 })
    .toEqual([4001, 4001, undefined]);
  expect(await ann.call('GET /api/keys')).toEqual([]);
});

test("a cookie does not widen a key, and a proxy's own Authorization is left alone", async () => {
  const ann = await hunch.signUp();
  const { key } = await ann.call('POST /api/keys', { name: 'Bot', scope: 'trade' });
  const statusWith = async (Authorization: string, agent: Agent = ann) =>
    (await agent.fetch('/api/auth/user', { headers: { Authorization } })).status;
  expect(await statusWith(`bearer ${key}`)).toBe(403);
  expect(await statusWith('Bearer hunch_unknown')).toBe(401);
  expect(await statusWith('Basic YTpi')).toBe(200);
  expect(await statusWith('Bearer a.b.c')).toBe(200);
  expect(await statusWith('Bearer a.b.c', new Agent(hunch))).toBe(401);
});

test('an account holds a bounded number of keys, which can all be revoked at once', async () => {
  const ann = await hunch.signUp();
  const make = () => ann.call('POST /api/keys', { name: 'Bot', scope: 'read' });
  await Promise.allSettled(Array.from({ length: MAX_KEYS + 5 }, make));
  expect((await refusal(make())).code).toBe('limit_reached');
  expect(await ann.call('GET /api/keys')).toHaveLength(MAX_KEYS);
  await revokeAllKeys(hunch.deps.db, ann.user.id);
  expect(await ann.call('GET /api/keys')).toEqual([]);
});
