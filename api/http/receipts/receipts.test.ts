import { randomUUID } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { IDEMPOTENCY_HEADER } from '../../shared/client/writes.ts';
import { Agent, usd, useHunch } from '../../testing/hunch.ts';
import { PASSWORD } from '../../testing/trader.ts';
import { HANDOVER_MS } from './access.ts';
import { MAX_RUNNING_MS } from './once.ts';
import { ReceiptStore } from './store.ts';

const hunch = useHunch();
const OUTCOME = 'POST /api/writes/outcome';
const NEW_PASSWORD = { password: PASSWORD, newPassword: 'another long password' };
const A_KEY = { name: 'Bot', scope: 'read' };

const post = (agent: Agent, path: string, body: object, key: string) =>
  agent.post(path, body, { [IDEMPOTENCY_HEADER]: key });

function withSameCookie(agent: Agent): Agent {
  const copy = new Agent(hunch);
  for (const [name, value] of agent.cookies) copy.cookies.set(name, value);
  return copy;
}

test('copies that arrive together make one thing, and another request cannot take their key', async () => {
  const [ann, bob, key] = [await hunch.signUp(), await hunch.signUp(), randomUUID()];
  const copies = await Promise.all([1, 2, 3, 4].map(() => post(ann, '/api/keys', A_KEY, key)));
  expect(copies.filter(({ status }) => status !== 200 && status !== 503)).toEqual([]);
  expect(await ann.call('GET /api/keys')).toHaveLength(1);

  for (const [agent, body] of [
    [ann, { ...A_KEY, scope: 'trade' }],
    [bob, A_KEY],
  ] as const) {
    const reused = await post(agent, '/api/keys', body, key);
    expect(await reused.json()).toMatchObject({ code: 'id_reused' });
  }
  await expect(bob.call(OUTCOME, { key })).rejects.toThrow('403');
  await expect(hunch.visitor.call(OUTCOME, { key })).rejects.toThrow('401');
  const guessable = await post(ann, '/api/keys', A_KEY, '1');
  expect(await guessable.json()).toMatchObject({ code: 'invalid', message: /Idempotency-Key/ });
});

test('of a write and its look-up, one wins, and the look-up says which', async () => {
  const ann = await hunch.signUp();
  const races = Array.from({ length: 8 }, async (_, index) => {
    const key = randomUUID();
    const [sent, { state }] = await Promise.all([
      post(ann, '/api/keys', { ...A_KEY, name: key }, key),
      new Promise((go) => setTimeout(go, index * 4)).then(() => ann.call(OUTCOME, { key })),
    ]);
    expect(sent.status).toBe(state === 'cancelled' ? 409 : 200);
    return state === 'cancelled' ? [] : [key];
  });
  const made = (await Promise.all(races)).flat();
  expect((await ann.call('GET /api/keys')).map(({ name }) => name).sort()).toEqual(made.sort());
});

test('the database holds neither the key, nor a password, a cookie or an API key', async () => {
  const [ann, first, second] = [await hunch.signUp(), randomUUID(), randomUUID()];
  const { key } = (await (await post(ann, '/api/keys', A_KEY, first)).json()) as { key: string };
  await post(ann, '/api/user/password', NEW_PASSWORD, second);

  const rows = JSON.stringify(await hunch.deps.db.collection('write_receipts').find().toArray());
  const secrets = [first, second, key, ...Object.values(NEW_PASSWORD), ...ann.cookies.values()];
  expect(rows).toContain('POST /api/user/password');
  expect(secrets.filter((secret) => rows.includes(secret))).toEqual([]);
});

test('a session that a lost answer held goes to its sender alone, and not for long', async () => {
  const [ann, key] = [await hunch.signUp(), randomUUID()];
  const asked = { key, accountId: ann.user.id };
  const [otherDevice, late] = [new Agent(hunch), withSameCookie(ann)];
  await otherDevice.call('POST /api/auth/login', { email: ann.user.email, password: PASSWORD });
  await post(withSameCookie(ann), '/api/user/password', NEW_PASSWORD, key);
  await expect(ann.call('GET /api/auth/user')).rejects.toThrow('401');

  await expect(otherDevice.call(OUTCOME, asked)).rejects.toThrow('401');
  expect(await ann.call(OUTCOME, asked)).toEqual({ state: 'answered', status: 204, body: null });
  expect(await ann.call('GET /api/auth/user')).toMatchObject({ id: ann.user.id });

  hunch.advanceClock(HANDOVER_MS + 1);
  await expect(late.call(OUTCOME, asked)).rejects.toThrow('401');
  const login = { email: ann.user.email, password: NEW_PASSWORD.newPassword };
  await late.call('POST /api/auth/login', login);
  expect(await late.call(OUTCOME, asked)).toMatchObject({ state: 'answered' });
});

test('when an answer dies with its process, the ledger still knows how an order ended', async () => {
  const [ann, market] = [await hunch.signUp({ cash: usd(50) }), await hunch.openMarket()];
  const order = () => ({
    id: randomUUID(),
    marketId: market.id,
    outcome: 'yes',
    side: 'buy',
    amount: 5,
  });
  const [made, stuck, other] = [randomUUID(), randomUUID(), randomUUID()];
  const [madeOrder, stuckOrder] = [order(), order()];

  const unkept = vi
    .spyOn(ReceiptStore.prototype, 'keepAnswer')
    .mockRejectedValue(new Error('Gone'));
  const answer: unknown = await (await post(ann, '/api/orders', madeOrder, made)).json();
  await post(ann, '/api/keys', A_KEY, other);
  unkept.mockRestore();
  const { ledger } = hunch.deps;
  const submit = ledger.submit;
  let release: (() => void) | undefined;
  const held = vi.spyOn(ledger, 'submit').mockImplementation(async (command) => {
    if (command.idempotency?.key.endsWith(stuckOrder.id) && !release) {
      await new Promise<void>((resolve) => (release = resolve));
    }
    return submit(command);
  });
  const stuckAnswer = post(ann, '/api/orders', stuckOrder, stuck);
  await vi.waitUntil(() => release);
  expect(await ann.call(OUTCOME, { key: stuck })).toEqual({ state: 'running' });

  hunch.advanceClock(MAX_RUNNING_MS);
  expect(await ann.call(OUTCOME, { key: made })).toEqual({
    state: 'answered',
    status: 200,
    body: answer,
  });
  expect(await ann.call(OUTCOME, { key: other })).toEqual({ state: 'interrupted' });
  expect(await ann.call(OUTCOME, { key: stuck })).toEqual({ state: 'cancelled' });

  release!();
  expect((await stuckAnswer).status).toBe(409);
  held.mockRestore();
  expect(await ann.call(OUTCOME, { key: stuck })).toEqual({ state: 'cancelled' });
  expect(await ann.call('GET /api/portfolio')).toMatchObject({ cash: '45' });
});
