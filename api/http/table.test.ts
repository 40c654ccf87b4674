// Made from the endpoint table, so that a new route is tested without anyone remembering to.
// The tests run in order: first all that must change nothing, and last what may well be accepted.
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { makeOperator } from '../features/identity/index.ts';
import { KEY_SCOPES, type KeyScope } from '../shared/accounts/keys.ts';
import type { Endpoint } from '../shared/endpoints/endpoint.ts';
import { endpoints } from '../shared/endpoints/index.ts';
import { Agent, useHunch, type Trader } from '../testing/hunch.ts';
import { Listener } from '../testing/listener.ts';
import { Contract } from '../testing/table/contract.ts';
import {
  BAD_VALUES,
  goodInput,
  hasBody,
  neverGood,
  placesIn,
  worthSending,
  type Place,
} from '../testing/table/inputs.ts';
import { ownerOfEverything } from '../testing/table/owner.ts';
import { send, type Outcome } from '../testing/table/send.ts';
import { watchAnswers } from '../testing/watch-answers.ts';
import { MAX_BODY_BYTES } from './input.ts';

const hunch = useHunch();
const TABLE: Endpoint[] = Object.values(endpoints);
const isRead = ({ route }: Endpoint) => route.startsWith('GET ') && route !== 'GET /api/logout';
const WITH_INPUT = TABLE.filter((endpoint) => placesIn(endpoint).length > 0);
const named = (list: Endpoint[]) => list.map((endpoint) => [endpoint.route, endpoint] as const);

let contract: Contract;
let owner: Awaited<ReturnType<typeof ownerOfEverything>>;
let stranger: Trader;
let operator: Trader;
let before: unknown;

/** All that the owner sees, but for what moves with the clock. */
async function ownersView() {
  const reads = TABLE.filter(
    (endpoint) =>
      isRead(endpoint) &&
      (endpoint.access === 'user' || /:marketId(\/book)?$/.test(endpoint.route)) &&
      !/:id|history|proof|recap|data\.json/.test(endpoint.route),
  );
  const { marketId } = owner.known;
  const texts = reads.map(async (endpoint) => [
    endpoint.route,
    (await send(owner.ann, endpoint, { marketId })).text,
  ]);
  const comments = await owner.ann.call('GET /api/markets/:marketId/comments', { marketId });
  return [
    await Promise.all(texts),
    comments.at(-1)?.body,
    await stranger.funds(),
    await operator.funds(),
  ];
}

beforeAll(async () => {
  contract = new Contract(await hunch.visitor.call('GET /api/openapi.json'));
  watchAnswers((method, response) => contract.check(method, response));
  [owner, stranger, operator] = await Promise.all([
    ownerOfEverything(hunch),
    hunch.signUp(),
    hunch.operator(),
  ]);
  before = await ownersView();
});
afterAll(() => void vi.restoreAllMocks());

/** Puts each value in each place, and lists those whose outcome is not as it should be. */
async function failures(
  agent: Agent,
  endpoint: Endpoint,
  places: Place[],
  valuesFor: (place: Place) => unknown[],
  isRight: (outcome: Outcome) => boolean,
) {
  const found: string[] = [];
  for (const place of places) {
    const tries = valuesFor(place).map(async (value) => {
      const outcome = await send(agent, endpoint, place.holding(value));
      const given = JSON.stringify([value]).slice(0, 40);
      if (!isRight(outcome))
        found.push(`${place.path} = ${given} gave ${outcome.text.slice(0, 200)}`);
    });
    await Promise.all(tries);
  }
  return found;
}

const revealsNothing = ({ text }: Outcome) =>
  !owner.secrets.some((secret) => text.includes(secret));

describe('who may call', () => {
  let keys: Record<KeyScope, Trader>;
  beforeAll(async () => {
    // An operator's, since a key must not inherit the role. With no cash, it can buy nothing.
    const holder = await hunch.signUp();
    await makeOperator(hunch.deps.db, holder.user.email);
    keys = {
      read: await holder.withKey('read'),
      trade: await holder.withKey('trade'),
      create: await holder.withKey('create'),
    };
  });

  test.each(named(TABLE))('%s admits only whom the table says', async (_, endpoint) => {
    const { access, keyScope } = endpoint;
    const input = goodInput(endpoint, { marketId: 'unknown' });
    expect(
      endpoint.input.safeParse(input).error,
      'Add to `plausible` in inputs.ts',
    ).toBeUndefined();

    const { code, message } = await send(new Agent(hunch), endpoint, input);
    expect(code === 'unauthorized').toBe(access === 'user' || access === 'operator');
    expect(code).not.toBe('method_not_allowed');
    expect(message).not.toBe('The API has no such route');
    if (access === 'operator')
      expect((await send(stranger, endpoint, input)).code).toBe('forbidden');
    if (!isRead(endpoint)) {
      const headers = { Origin: 'https://elsewhere.example' };
      expect((await send(owner.ann, endpoint, input, { headers })).code).toBe('cross_site');
    }
    if (access === 'public') return;
    for (const scope of KEY_SCOPES) {
      const { status } = await send(keys[scope], endpoint, input);
      expect(status === 403, scope).toBe(keyScope !== 'read' && keyScope !== scope);
    }
  });

  test('the table opens only reads, trading, liquidity and new markets to keys', () => {
    const openTo = (scope: string) =>
      TABLE.filter(({ keyScope }) => keyScope === scope).map(({ route }) => route);
    const ofTheAccount = / \/api\/(auth|user|keys|logout|withdrawals|operator|push)/;
    expect(
      openTo('read').filter((route) => !route.startsWith('GET ') || ofTheAccount.test(route)),
    ).toEqual([]);
    expect(openTo('create')).toEqual(['POST /api/markets']);
    expect(
      openTo('trade')
        .filter((route) => !/ \/api\/(orders|dead-man|breaker|stops)/.test(route))
        .sort(),
    ).toEqual([
      'POST /api/markets/:marketId/liquidity',
      'POST /api/markets/:marketId/liquidity/withdrawal',
      'POST /api/markets/:marketId/redemption',
    ]);
  });
});

describe("with another account's ids", () => {
  const takesIds = ({ path }: Place) => /(^|\.)(id|ids\.0|orderId|memo|cursor|after)$/.test(path);
  // Ids made in one second can differ only at their end, so each gets an end of its own.
  const madeUp = (id: string, index: number) => id.slice(0, -4) + String(9_900 + index);
  const takesKnown = ({ path }: Place) =>
    /^(marketId|walletAddress|txSignature|handle)$/.test(path);
  const reachable = TABLE.filter(
    (endpoint) =>
      !/operator|practice|rpc/.test(endpoint.route) &&
      placesIn(endpoint).some((place) => takesIds(place) || takesKnown(place)),
  );

  test.each(named(reachable))('%s answers as if they were made up', async (_, endpoint) => {
    const caller = endpoint.access === 'public' ? new Agent(hunch) : stranger;
    const places = placesIn(endpoint, owner.known);
    if (places.some(takesKnown)) {
      expect(await send(caller, endpoint, goodInput(endpoint, owner.known))).toSatisfy(
        revealsNothing,
      );
    }
    for (const { path, holding } of places.filter(takesIds)) {
      const tries = owner.privateIds.map(async (id, index) => {
        const [real, fake] = await Promise.all(
          [id, madeUp(id, index)].map((one) => send(caller, endpoint, holding(one))),
        );
        expect(real).toSatisfy(revealsNothing);
        expect([real!.status, real!.code], path).toEqual([fake!.status, fake!.code]);
      });
      await Promise.all(tries);
    }
  });

  test('nothing of its owner has changed, and no balance', async () => {
    expect(await ownersView()).toEqual(before);
  });
});

describe('with what is never good', () => {
  const BODIES = {
    invalid: [
      '{"id":',
      '[]',
      '{"__proto__":{"role":"operator"}}',
      `${'{"a":'.repeat(5_000)}1${'}'.repeat(5_000)}`,
    ],
  };
  const bodiesFor = ({ maxBodyBytes = MAX_BODY_BYTES }: Endpoint) => ({
    ...BODIES,
    too_large: [JSON.stringify({ id: 'x'.repeat(maxBodyBytes) })],
  });

  const hasBadValues = (endpoint: Endpoint) =>
    placesIn(endpoint).some((place) => neverGood(endpoint, place).length > 0);

  test.each(named(TABLE.filter((one) => hasBody(one) || hasBadValues(one))))(
    '%s says that it is wrong',
    async (_, endpoint) => {
      const caller = endpoint.access === 'operator' ? operator : owner.ann;
      const places = placesIn(endpoint, owner.known);
      const isRefused = ({ code }: Outcome) => code === 'invalid';
      expect(
        await failures(caller, endpoint, places, (place) => neverGood(endpoint, place), isRefused),
      ).toEqual([]);
      for (const [code, bodies] of hasBody(endpoint) ? Object.entries(bodiesFor(endpoint)) : []) {
        const input = goodInput(endpoint, owner.known);
        const outcomes = await Promise.all(
          bodies.map((body) => send(caller, endpoint, input, { body })),
        );
        expect(outcomes.map((outcome) => outcome.code)).toEqual(bodies.map(() => code));
      }
    },
  );

  test('a socket answers each such message with an error, and goes on working', async () => {
    const listener = await Listener.connect(owner.ann);
    const messages = [
      ...BAD_VALUES.flatMap((value) => [
        value ?? null,
        { type: value, markets: [] },
        { type: 'subscribe', markets: [value] },
        ...(Array.isArray(value) ? [] : [{ type: 'subscribe', markets: value }]),
      ]).map((message) => JSON.stringify(message)),
      ...[...BODIES.invalid, '', Buffer.from([0xff, 0, 0xfe])],
    ];
    for (const message of messages) listener.socket.send(message);
    listener.send({ type: 'subscribe', markets: [owner.known.marketId] });

    await Promise.all([listener.heard('book_snapshot'), listener.heard('error', messages.length)]);
    const codes = new Set(listener.all('error').map(({ code }) => code));
    expect([...codes].sort()).toEqual(['invalid', 'not_found']);
  });

  test('nothing of its sender has changed, and no balance', async () => {
    expect(await ownersView()).toEqual(before);
  });
});

test.each(named(TABLE.filter(isRead)))(
  '%s answers its owner as the document says',
  async (_, endpoint) => {
    const caller = endpoint.access === 'operator' ? operator : owner.ann;
    const ids = endpoint.route.includes(':id') ? owner.privateIds : [''];
    const inputs = ids.map((id) => goodInput(endpoint, { ...owner.known, id, name: 'terms' }));
    const outcomes = await Promise.all(inputs.map((input) => send(caller, endpoint, input)));
    // The scene has no game and no price market.
    const isAbsent = /sports\/games\/:id|price-markets\/:marketId/.test(endpoint.route);
    const expected = isAbsent ? 404 : endpoint.redirects ? 302 : 200;
    expect(outcomes.map(({ status }) => status)).toContain(expected);
  },
);

describe('with any other bad value', () => {
  // What operators do, such as a halt, would keep later calls from getting far.
  const inOrder = WITH_INPUT.toSorted(
    (a, b) => Number(a.access === 'operator') - Number(b.access === 'operator'),
  );

  test.each(named(inOrder))('%s gives no fault', async (route, endpoint) => {
    const changesAccount = !isRead(endpoint) && route.includes(' /api/user');
    const visitor = endpoint.access === 'public' ? new Agent(hunch) : undefined;
    const caller = visitor ?? (changesAccount ? await hunch.signUp() : operator);
    let known: Record<string, string> = { marketId: owner.known.marketId };
    if (!isRead(endpoint) && placesIn(endpoint).some(({ path }) => path.endsWith('marketId'))) {
      const market = await hunch.openMarket({ liquidity: '100' });
      await operator.buy(market, { amount: 1 }).catch(() => 'Trading may have been halted by now');
      known = { marketId: market.id };
    }
    const others = (place: Place) => worthSending(endpoint, place);
    const isRight = (outcome: Outcome) =>
      outcome.status < 500 && (endpoint.access === 'operator' || revealsNothing(outcome));
    expect(await failures(caller, endpoint, placesIn(endpoint, known), others, isRight)).toEqual(
      [],
    );
  });
});

test('every answer above was one that the OpenAPI document describes', () => {
  expect([...contract.breaches]).toEqual([]);
  expect(contract.proven.size).toBeGreaterThan(TABLE.filter(isRead).length);
});
