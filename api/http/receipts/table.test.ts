// Made from the endpoint table: every write is safe to repeat, whichever way its entry says.
import { randomUUID } from 'node:crypto';
import { Keypair } from '@solana/web3.js';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { makeOperator } from '../../features/identity/index.ts';
import type { HarmlessRoute } from '../../shared/client/http.ts';
import { IDEMPOTENCY_HEADER } from '../../shared/client/writes.ts';
import type { Endpoint } from '../../shared/endpoints/endpoint.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { DAY, startOfUtcDay } from '../../shared/time.ts';
import { Agent, usd, useHunch, type Trader } from '../../testing/hunch.ts';
import { goodInput, type Fields } from '../../testing/table/inputs.ts';
import { ownerOfEverything } from '../../testing/table/owner.ts';
import { send } from '../../testing/table/send.ts';
import { serveApp } from '../test-app.ts';

const host = Keypair.generate().publicKey.toBase58();
const hunch = useHunch({ env: { HUNCH_HOUSE_ADDRESS: host, HUNCH_PRICE_MARKETS: 'BTC' } });
const WRITES = Object.values<Endpoint>(endpoints).filter(({ route }) => !route.startsWith('GET '));
const KEYED = WRITES.filter(({ repeat }) => repeat !== 'harmless');
const named = (list: Endpoint[]) => list.map((endpoint) => [endpoint.route, endpoint] as const);

const sendWith = (agent: Agent, endpoint: Endpoint, input: Fields, key: string) =>
  send(agent, endpoint, input, { headers: { [IDEMPOTENCY_HEADER]: key } });
const lookUp = (agent: Agent, key: string) => agent.call('POST /api/writes/outcome', { key });

let owner: Awaited<ReturnType<typeof ownerOfEverything>>;
beforeAll(async () => {
  owner = await ownerOfEverything(hunch);
  await makeOperator(hunch.deps.db, owner.ann.user.email);
  await hunch.deps.chain.practice!.fund(host, usd(1));
  await owner.ann.call('POST /api/operator/sports/house/funds', {
    id: 'stake',
    amount: '2',
    reason: 'To pay out.',
  });
});

test('each runs once for a key, never for a cancelled one, and every time with none', async () => {
  const handle = vi.fn(() => ({ made: randomUUID() }));
  const app = await serveApp(hunch.deps.db, {
    routes: KEYED.map((endpoint) => ({ endpoint, handle })),
    sessionSecret: hunch.deps.settings.sessionSecret!,
    isOperator: () => Promise.resolve(true),
  });
  const caller = owner.ann.via(app);

  for (const endpoint of KEYED) {
    const [input, key, lost] = [goodInput(endpoint), randomUUID(), randomUUID()];
    handle.mockClear();
    const first = await sendWith(caller, endpoint, input, key);
    expect(first.status, endpoint.route).toBe(200);
    expect(await sendWith(caller, endpoint, input, key), endpoint.route).toEqual(first);
    expect(await lookUp(caller, lost)).toEqual({ state: 'cancelled' });
    const late = await sendWith(caller, endpoint, input, lost);
    expect(late.code, endpoint.route).toBe('write_cancelled');
    expect(handle, endpoint.route).toHaveBeenCalledOnce();

    await send(caller, endpoint, input);
    expect(handle, endpoint.route).toHaveBeenCalledTimes(2);
  }
});

describe('a write that is declared harmless leaves the same after two calls as after one', () => {
  async function paid(trader: Trader) {
    return { txSignature: await trader.pay(await hunch.wallet(usd(5)), usd(5)) };
  }
  const INPUTS: Partial<Record<HarmlessRoute, (trader: Trader) => Promise<Fields>>> = {
    'POST /api/deposits': paid,
    'POST /api/bets/usdc': async (trader) => ({
      ...(await paid(trader)),
      marketId: owner.known.marketId,
      amount: '5',
      pricePerShare: '0.6',
    }),
  };

  test.each(named(WRITES.filter(({ repeat }) => repeat === 'harmless')))(
    '%s',
    async (route, endpoint) => {
      const [trader, known] = [await hunch.signUp(), INPUTS[route as HarmlessRoute]];
      const program = await trader.withKey('read');
      const input = goodInput(endpoint, await known?.(trader));
      const state = () =>
        Promise.all([program.funds(), program.call('GET /api/portfolio/transactions')]);

      const { status } = await send(trader, endpoint, input);
      if (known) expect(status).toBe(200);
      const afterOne = await state();
      expect((await send(trader, endpoint, input)).status).toBe(status);
      expect(await state()).toEqual(afterOne);
    },
  );
});

describe('with its real handler', () => {
  const carriedOut = new Set<string>();
  // What operators do, such as a halt, would keep later calls from getting far.
  const rank = ({ access, repeat }: Endpoint) => (repeat ? 0 : access === 'operator' ? 2 : 1);
  const TERMS: Record<string, Fields> = {
    'POST /api/orders': { amount: '1' },
    'POST /api/price-markets': {
      endDate: new Date(startOfUtcDay(Date.now()) + 2 * DAY).toISOString(),
    },
    'POST /api/stops': { triggerPrice: '0.1' },
    'POST /api/withdrawals': { amount: '2' },
    'POST /api/operator/house/withdrawals': { amount: '1' },
  };
  beforeAll(async () => {
    const outcomes = [{ name: 'Reds' }, { name: 'Blues' }, { name: 'Other', other: true }];
    const market = await hunch.openMarket({ outcomes });
    const [marketId, prices] = [market.id, market.outcomes.map(({ probability }) => probability)];
    await owner.ann.deposit(usd(30));
    const accountId = (await hunch.signUp()).user.id;
    TERMS['POST /api/operator/accounts/:accountId/credits'] = { accountId, amount: '1' };
    TERMS['POST /api/markets/:marketId/liquidity'] = { marketId, prices };
    TERMS['POST /api/markets/:marketId/liquidity/withdrawal'] = { marketId, fraction: 1 };
    TERMS['POST /api/markets/:marketId/outcomes'] = {
      marketId,
      probability: '0.1',
      reason: 'Late.',
    };
  });

  test.each(named(KEYED.toSorted((a, b) => rank(a) - rank(b))))(
    '%s answers a repeat and a look-up as it did the first time, and charges nothing more',
    async (route, endpoint) => {
      const endsAccess = / \/api\/user\/(password|limits\/exclusion|sessions)/.test(route);
      const trader = endsAccess ? await hunch.signUp() : owner.ann;
      const caller = endpoint.access === 'public' ? new Agent(hunch) : trader;
      const { marketId, walletAddress, commentId } = owner.known;
      const known = {
        marketId,
        walletAddress,
        commentId,
        orderId: owner.orderId,
        accountId: trader.user.id,
      };
      const [input, key] = [goodInput(endpoint, { ...known, ...TERMS[route] }), randomUUID()];

      const first = await sendWith(caller, endpoint, input, key);
      const cash = await trader.cash();
      expect(first.status).toBeLessThan(500);
      expect(await sendWith(caller, endpoint, input, key)).toEqual(first);
      const body: unknown = JSON.parse(first.text || 'null');
      expect(await lookUp(caller, key)).toEqual({ state: 'answered', status: first.status, body });
      // A job may return cash meanwhile, as for a withdrawal whose wallet was just removed.
      expect(await trader.cash()).toBeGreaterThanOrEqual(cash);
      if (first.status < 400) carriedOut.add(route);
    },
  );

  test('that was no mere refusal, for dozens of writes and for every one that the ledger knows', () => {
    const refused = KEYED.filter(({ route }) => !carriedOut.has(route));
    expect(refused.filter(({ repeat }) => repeat).map(({ route }) => route)).toEqual([]);
    expect(carriedOut.size).toBeGreaterThan(36);
  });
});
