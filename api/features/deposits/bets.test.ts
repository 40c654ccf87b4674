import { expect, test } from 'vitest';
import type { Input } from '../../shared/client/http.ts';
import { depositMemo } from '../../shared/custody/clusters.ts';
import type { BetView } from '../../shared/views.ts';
import { refusal, usd, useHunch, type Trader } from '../../testing/hunch.ts';
import { signatureOf } from '../../testing/wallet.ts';

const hunch = useHunch();

type BetFields = Partial<Input<'POST /api/bets/usdc'>>;

/** Ann has sent `paid` dollars, and `bet` asks for $10 of YES with that transfer. */
async function paidBet(paid = 10) {
  const [market, ann, wallet] = await Promise.all([
    hunch.openMarket(),
    hunch.signUp(),
    hunch.wallet(),
  ]);
  const body = {
    marketId: market.id,
    outcome: 'YES',
    amount: '10',
    pricePerShare: '0.5000',
    txSignature: await ann.pay(wallet, usd(paid)),
    cluster: 'localnet',
  };
  const bet = (fields: BetFields = {}, by: Trader = ann) =>
    by.call('POST /api/bets/usdc', { ...body, ...fields }) as Promise<BetView>;
  const volume = async () =>
    (await ann.call('GET /api/markets/:marketId', { marketId: market.id })).volume;
  return { market, ann, wallet, body, bet, volume };
}

test('a bet fills at the quote, whatever price the client sent, and shows in the portfolio', async () => {
  const { market, ann, bet } = await paidBet();
  const terms = { marketId: market.id, outcome: 'yes', position: 'no', amount: '10' } as const;
  const quote = await ann.call('GET /api/markets/:marketId/quote', terms);

  const placed = await bet({ ...terms, pricePerShare: '0.9' });

  expect(placed).toEqual({
    id: expect.any(String),
    marketId: market.id,
    outcomeId: market.outcomes[0]!.id,
    position: 'no',
    amount: '10',
    shares: quote.shares,
    fee: '0',
    pricePerShare: quote.averagePrice,
    status: 'active',
  });
  expect(await ann.cash()).toBe(0n);
  expect(await ann.call('GET /api/portfolio/bets/:id', { id: placed.id })).toMatchObject({
    shares: quote.shares,
  });
});

test('twenty calls at once with one signature, through two instances, place one bet', async () => {
  const sibling = await hunch.sibling();
  const { ann, bet, volume } = await paidBet();
  await ann.deposit(usd(100));

  const callers = Array.from({ length: 20 }, (_, call) => (call % 2 ? ann : ann.via(sibling)));
  const answers = await Promise.all(callers.map((caller) => bet({}, caller)));

  expect(answers).toEqual(Array(20).fill(answers[0]));
  expect(await ann.cash()).toBe(usd(100));
  expect(await volume()).toBe('10');
});

test('another account that presents the signature gets nothing', async () => {
  const { bet, volume } = await paidBet();
  const bob = await hunch.signUp({ cash: usd(50) });
  const notYours = { status: 403, code: 'not_your_transfer' };

  expect(await refusal(bet({}, bob))).toMatchObject(notYours);
  expect(await bet()).toMatchObject({ amount: '10' });
  expect(await refusal(bet({}, bob))).toMatchObject(notYours);
  expect([await bob.cash(), await volume()]).toEqual([usd(50), '10']);
});

test('a transfer pays for one bet, however that bet is spelt', async () => {
  const { market, ann, bet } = await paidBet(30);
  const placed = await bet();
  const marketId = (await hunch.openMarket()).id;

  for (const other of [
    { outcome: 'NO' },
    { amount: 5 },
    { position: 'no' as const },
    { marketId },
  ]) {
    expect(await refusal(bet(other))).toMatchObject({ status: 409, code: 'transfer_used' });
  }
  const respelt = { outcome: market.outcomes[0]!.id, amount: 10, pricePerShare: '0.51' };
  expect(await bet(respelt)).toEqual(placed);
  expect(await ann.cash()).toBe(usd(20));
});

test('of different bets that race for one transfer, one is placed', async () => {
  const { bet } = await paidBet(100);
  const results = await Promise.allSettled([1, 2, 3, 4, 5].map((amount) => bet({ amount })));
  expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
});

test('two equal transfers in quick succession are two bets, and a repeat buys no more', async () => {
  const { ann, wallet, bet, volume } = await paidBet();
  const second = await ann.pay(wallet, usd(10));

  const [first, next] = [await bet(), await bet({ txSignature: second })];

  expect(next.id).not.toBe(first.id);
  expect(await bet()).toEqual(first);
  expect(await volume()).toBe('20');
});

test('a transfer that is not final is pending, and one that was credited first still pays', async () => {
  const { ann, wallet, body, bet } = await paidBet();
  const memo = depositMemo(ann.user.depositReference, 'late');
  const signed = await wallet.signTransfer(hunch.deps.chain.depositAddress, usd(10), { memo });
  const txSignature = signatureOf(signed);

  const early = await ann.post('/api/bets/usdc', { ...body, txSignature });
  expect([early.status, await early.json()]).toEqual([202, { status: 'pending' }]);

  await wallet.submit(signed);
  await expect.poll(() => ann.cash()).toBe(usd(20));
  await ann.call('POST /api/deposits', { txSignature });
  expect(await bet({ txSignature })).toMatchObject({ amount: '10' });
  expect(await ann.cash()).toBe(usd(10));
});

test('a transfer of less than the amount is made up from cash', async () => {
  const { ann, bet } = await paidBet(4);
  await ann.deposit(usd(7));
  expect(await bet()).toMatchObject({ amount: '10' });
  expect(await ann.cash()).toBe(usd(1));
});

test.each<[string, number, number, BetFields]>([
  ['insufficient_cash', 409, 9, {}],
  ['price_moved', 409, 10, { pricePerShare: '0.45' }],
  ['price_moved', 409, 10, { maxPrice: '0.5' }],
  ['not_found', 404, 10, { marketId: 'no such market' }],
  ['invalid', 400, 10, { outcome: 'Maybe' }],
])(
  'a bet refused as %s leaves cash, and can be tried on other terms',
  async (code, status, paid, fields) => {
    const { ann, bet } = await paidBet(paid);
    const refused = await refusal(bet(fields));

    expect(refused).toMatchObject({ status, code });
    expect(refused.explanation).toContain(
      `. No bet was placed; your ${paid} USDC was credited as cash.`,
    );
    expect(await ann.cash()).toBe(usd(paid));
    expect((await refusal(bet(fields))).message).toBe(refused.message);
    expect(await bet({ amount: paid, pricePerShare: '0.46' })).toMatchObject({
      amount: String(paid),
    });
  },
);

test('a refused call stays refused when it would now succeed', async () => {
  const { market, ann, bet } = await paidBet();
  const bob = await hunch.signUp({ cash: usd(500) });
  await bob.buy(market, { amount: 500 });
  expect(await refusal(bet())).toMatchObject({ code: 'price_moved' });

  await bob.sell(market, { all: true });
  expect(await refusal(bet())).toMatchObject({ code: 'price_moved' });
  expect(await ann.cash()).toBe(usd(10));
});

test('a stake sent to a market that has resolved buys nothing and shows as a deposit', async () => {
  const { market, ann, body, bet } = await paidBet();
  await hunch.resolve(market, { outcome: 'YES' });

  expect(await refusal(bet())).toMatchObject({
    status: 409,
    code: 'market_closed',
    explanation: expect.stringContaining('credited as cash'),
  });
  expect(await ann.call('GET /api/portfolio/bets')).toEqual([]);
  expect(await ann.call('GET /api/portfolio/transactions')).toMatchObject([
    { type: 'deposit', amount: '10', txSignature: body.txSignature },
  ]);
});

test('a bet that names another cluster is refused, and its money still arrives', async () => {
  const { ann, bet } = await paidBet();
  expect(await refusal(bet({ cluster: 'mainnet-beta' }))).toMatchObject({
    status: 400,
    explanation: 'No platform deposit address configured for mainnet-beta',
  });
  await expect.poll(() => ann.cash()).toBe(usd(10));
});
