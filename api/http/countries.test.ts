import { expect, test } from 'vitest';
import { readSettings } from '../platform/config/settings.ts';
import { PASSWORD, refusal, Trader, useHunch, usd, type Agent } from '../testing/hunch.ts';
import { withdrawer } from '../testing/withdrawer.ts';

const hunch = useHunch({
  env: { HUNCH_COUNTRY_HEADER: 'CF-IPCountry', HUNCH_BLOCKED_COUNTRIES: 'us, FR T1' },
});

function from<Caller extends Agent>(country: string, caller: Caller): Caller {
  caller.headers['CF-IPCountry'] = country;
  return caller;
}

test('from a blocked country a trader can add nothing, and can take everything out', async () => {
  const market = await hunch.openMarket();
  const { ann, wallet, withdraw, ended } = await withdrawer(hunch);
  await ann.buy(market, { amount: 10 });
  await ann.buy(market, { id: 'resting', shares: 10, limitPrice: 0.1 });
  await ann.buy(market, { id: 'other', shares: 10, limitPrice: 0.1 });
  const txSignature = await ann.pay(wallet, usd(1));

  from('FR', ann).cookies.clear();
  await ann.call('POST /api/auth/login', { email: ann.user.email, password: PASSWORD });
  const terms = { marketId: market.id, outcome: 'yes', amount: 1 };
  expect((await refusal(ann.buy(market, { amount: 1 }))).message).toBe(
    '403: No new accounts or bets from your location (France). You can still log in, sell, cancel orders and withdraw.',
  );
  const refusals = [
    refusal(ann.createMarket({ liquidity: 10 })),
    refusal(ann.call('POST /api/bets/usdc', { ...terms, txSignature })),
    refusal((await ann.withKey('trade')).buy(market, { amount: 1 })),
  ];
  for (const { code } of await Promise.all(refusals)) expect(code).toBe('country_blocked');

  const items = [
    { action: 'place', id: 'buy', side: 'buy', ...terms },
    { action: 'place', id: 'sell', side: 'sell', ...terms },
    { action: 'cancel', id: 'other' },
  ] as const;
  expect(await ann.call('POST /api/orders/batch', { items: [...items] })).toMatchObject([
    { ok: false, error: { code: 'country_blocked' } },
    { ok: true },
    { ok: true },
  ]);
  await ann.call('DELETE /api/orders/:id', { id: 'resting' });
  await ann.sell(market, { all: true });
  await ann.call('POST /api/deposits', { txSignature });
  await withdraw({ amount: (await ann.call('GET /api/portfolio')).cash });
  expect((await ended()).status).toBe('completed');
  expect(await ann.funds()).toEqual({ cash: 0n, reserved: 0n });
});

test.each([
  ['us', 'US'],
  ['DE, US', 'US'],
  ['T1', 'T1'],
  ['DE', null],
  ['', null],
])('a visitor whose header says %j is blocked as %j', async (header, blockedCountry) => {
  const visitor = from(header, new Trader(hunch));
  expect(await visitor.call('GET /api/site')).toMatchObject({ blockedCountry });
  const account = { email: `from-${header.replace(/\W/g, '')}@example.com`, password: PASSWORD };
  expect((await visitor.post('/api/auth/signup', account)).status).toBe(blockedCountry ? 403 : 200);
});

test('a list that would block nobody stops the start', () => {
  expect(() => readSettings({ HUNCH_BLOCKED_COUNTRIES: 'US' })).toThrow(
    'HUNCH_COUNTRY_HEADER is not set',
  );
  for (const HUNCH_BLOCKED_COUNTRIES of ['USA', 'UK', 'France']) {
    const env = { HUNCH_COUNTRY_HEADER: 'X-Country', HUNCH_BLOCKED_COUNTRIES };
    expect(() => readSettings(env)).toThrow('two-letter ISO country codes');
  }
});
