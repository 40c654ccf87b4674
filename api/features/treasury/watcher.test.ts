import { describe, expect, test } from 'vitest';
import { depositMemo } from '../../shared/custody/clusters.ts';
import type { Chain, ListedSignature, RpcReply } from '../../solana/index.ts';
import { Rpc } from '../../solana/rpc.ts';
import { usd, useHunch, type Trader } from '../../testing/hunch.ts';
import { NodeFaults, unreachable, type Fault } from '../../testing/node-faults.ts';
import { listSince } from './history.ts';
import { bookmarks, unreadTransfers } from './tables.ts';

const faults = new NodeFaults();
const hunch = useHunch({ wrapTransport: faults.wrapTransport });

const LIST = 'getSignaturesForAddress';
const nothingListed: Fault = () => ({ result: [] });
const look = () => hunch.deps.wake('watch-deposits');
const bookmark = async () => (await bookmarks(hunch.deps.db).findOne().lean())?.signature;

function deposit({ user }: Trader, amount: bigint) {
  const memo = depositMemo(user.depositReference, crypto.randomUUID());
  return hunch.deps.chain.practice!.deposit(amount, memo);
}

async function caughtUp(trader: Trader) {
  const signature = await deposit(trader, usd(1));
  look();
  await expect.poll(bookmark).toBe(signature);
  return signature;
}

test('a transfer whose sender closed the tab becomes their cash', async () => {
  const ann = await hunch.signUp();
  await ann.pay(await hunch.wallet(), usd(5));
  await expect.poll(() => ann.cash()).toBe(usd(5));
});

test('a backlog longer than a page is credited oldest first after a restart, past failed transfers', async () => {
  const [ann, wallet] = [await hunch.signUp(), await hunch.wallet()];
  const sent = [await caughtUp(ann)];
  faults.set(LIST, nothingListed);
  for (let count = 0; count < 30; count += 1) sent.push(await deposit(ann, usd(1)));
  await wallet.transfer(hunch.deps.chain.depositAddress, usd(1001), { skipPreflight: true });
  sent.push(await ann.pay(wallet, usd(1)));
  await hunch.stop();
  faults.heal();
  await hunch.start();

  await expect.poll(() => ann.cash()).toBe(usd(32));
  const statement = await ann.call('GET /api/portfolio/transactions');
  expect(statement.map(({ txSignature }) => txSignature)).toEqual(sent.reverse());
});

test('what a list that breaks off leaves out is found by reading the history again', async () => {
  const ann = await hunch.signUp();
  await caughtUp(ann);
  faults.set(LIST, nothingListed);
  await deposit(ann, usd(10));
  await deposit(ann, usd(100));

  faults.alter(LIST, (listed: unknown[]) => listed.slice(0, 1));
  look();
  await expect.poll(() => ann.cash()).toBe(usd(101));

  faults.heal();
  await expect.poll(() => ann.cash()).toBe(usd(111));
});

test('transactions that the node withholds or garbles hold up no other, and count once it recovers', async () => {
  const ann = await hunch.signUp();
  const oddities: Fault[] = [
    () => ({ result: null }),
    () => ({ result: { slot: 1, meta: null } }),
    () => ({ error: { code: -32015, message: 'Transaction version (2) is not supported' } }),
    unreachable,
  ];
  faults.set('getTransaction', () => ({ result: null }));
  const odd = new Map<unknown, Fault>();
  for (const fault of oddities) odd.set(await deposit(ann, usd(10)), fault);
  faults.set('getTransaction', (request, truth) =>
    (odd.get(request.params[0]) ?? ((call) => truth(call)))(request, truth),
  );

  await caughtUp(ann);
  expect(await ann.cash()).toBe(usd(1));
  const [txSignature] = odd.keys();
  expect((await ann.post('/api/deposits', { txSignature })).status).toBe(202);

  hunch.advanceClock(90_000);
  faults.heal();
  await expect.poll(() => unreadTransfers(hunch.deps.db).countDocuments()).toBe(0);
  expect(await ann.cash()).toBe(usd(41));
});

test('two instances that watch one chain credit each transfer once', async () => {
  const sibling = await hunch.sibling();
  const ann = await hunch.signUp();
  for (let count = 0; count < 10; count += 1) await deposit(ann, usd(1));
  for (const { deps } of [hunch, sibling]) deps.wake('watch-deposits');

  await caughtUp(ann);
  expect(await ann.via(sibling).cash()).toBe(usd(11));
});

describe('listing a long history', () => {
  const history = Array.from({ length: 2_100 }, (_, slot) => ({
    signature: `s${slot}`,
    slot,
    err: null,
  }));

  function chainWith(known: ListedSignature[], laterPage?: RpcReply) {
    const rpc = new Rpc(({ params }) => {
      const { before, limit } = params[1] as { before?: string; limit: number };
      const end = before ? known.findIndex(({ signature }) => signature === before) : known.length;
      const result = known.slice(Math.max(0, end - limit), end).reverse();
      return Promise.resolve(before && laterPage ? laterPage : { result });
    });
    return { rpc } as Chain;
  }

  test.each([undefined, 0, 1_074, 1_075, 2_074, 2_099])(
    'reaches the bookmark at %s',
    async (slot) => {
      const mark = slot === undefined ? null : history[slot]!;
      const entries = history.slice((slot ?? -1) + 1);
      expect(await listSince(chainWith(history), mark)).toEqual({ entries, reachedStart: true });
    },
  );

  test.each([{ result: [] }, { error: { code: -32020, message: 'not found' } }])(
    'is incomplete when a later page is %j',
    async (reply) => {
      const news = await listSince(chainWith(history, reply), history[5]!);
      expect(news).toEqual({ entries: history.slice(-25), reachedStart: false });
    },
  );

  test('stops at once on a node that has not reached the bookmark', async () => {
    const news = await listSince(chainWith(history.slice(0, 2_000)), history[2_050]!);
    expect(news).toEqual({ entries: [], reachedStart: true });
  });
});
