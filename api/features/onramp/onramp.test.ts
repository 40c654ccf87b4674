import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { readSettings } from '../../platform/config/settings.ts';
import { PASSWORD, refusal, usd, useHunch } from '../../testing/hunch.ts';
import { moonPaySignature, moonPayUrl } from './moonpay.ts';

const KEYS = { HUNCH_MOONPAY_KEY: 'pk_test_key', HUNCH_MOONPAY_SECRET: 'sk_test_secret' };

/** As MoonPay checks a link: by the text of all that comes before the signature. */
function checked(url: string, secret: string): Record<string, string> {
  const [query, signature] = url.slice(url.indexOf('?')).split('&signature=');
  const expected = createHmac('sha256', secret).update(query!).digest('base64');
  expect(signature).toBe(encodeURIComponent(expected));
  return Object.fromEntries(new URLSearchParams(query));
}

test("the signature matches MoonPay's published example", () => {
  const query =
    '?apiKey=pk_test_DocsVector00&currencyCode=eth&walletAddress=0xde0B295669a9FD93d5F28D9Ec85E40f4cb697BAe';
  expect(moonPaySignature('sk_test_DocsVector00', query)).toBe(
    'oIJxSghyzll/BLhUFdQZhkxf7DAS8REFaWr/ibO+K8Q=',
  );
});

test("a live link is tied to the buyer's IP address, inside what is signed", () => {
  const purchase = { walletAddress: 'wallet', amount: usd(30), ipAddress: '203.0.113.7' };
  const url = moonPayUrl({ key: 'pk_live_key', secret: 'secret' }, purchase);
  expect(new URL(url).host).toBe('buy.moonpay.com');
  expect(checked(url, 'secret').allowedIpAddress).toBe(moonPaySignature('secret', '203.0.113.7'));
});

test.each([
  [{ HUNCH_MOONPAY_KEY: 'pk_test_key' }, /set together/],
  [{ ...KEYS, HUNCH_MOONPAY_KEY: 'pk_live_key' }, /is a live key/],
  [{ ...KEYS, SOLANA_CLUSTER: 'mainnet-beta' }, /is a test key/],
  [{ ...KEYS, HUNCH_MOONPAY_KEY: 'sk_test_secret' }, /is a secret key/],
])('keys that would lose money or a secret are refused: %o', (env, why) => {
  expect(() => readSettings(env)).toThrow(why);
});

describe("with MoonPay's keys", () => {
  const hunch = useHunch({ env: KEYS });

  test("the link is signed, and pays the caller's own address whatever they ask", async () => {
    const ann = await hunch.signUp();
    const asked = { amount: '$25.50', walletAddress: (await hunch.wallet()).address };
    const { url } = await ann.call('POST /api/onramp', asked);
    expect(new URL(url).host).toBe('buy-sandbox.moonpay.com');
    expect(checked(url, KEYS.HUNCH_MOONPAY_SECRET)).toEqual({
      apiKey: 'pk_test_key',
      currencyCode: 'usdc_sol',
      walletAddress: (await ann.call('GET /api/user/deposit-address')).address,
      baseCurrencyCode: 'usd',
      baseCurrencyAmount: '25.5',
    });
    expect(await hunch.visitor.call('GET /api/site')).toMatchObject({ onRamp: 'moonpay' });
  });

  test('a deposit limit or a break refuses the link', async () => {
    const ann = await hunch.signUp();
    const link = (amount: number) => ann.call('POST /api/onramp', { amount });
    await ann.call('PUT /api/user/limits/deposits', { period: 'day', amount: 30 });
    await link(30);
    expect(await refusal(link(31))).toMatchObject({ code: 'limit_reached' });
    await ann.call('POST /api/user/limits/exclusion', { days: 1, password: PASSWORD });
    expect(await refusal(link(5))).toMatchObject({ code: 'self_excluded' });
  });
});

describe('in practice mode', () => {
  const hunch = useHunch();

  test('the stand-in pays the personal address by a real transfer', async () => {
    const ann = await hunch.signUp();
    expect(await ann.call('POST /api/onramp', { amount: 25 })).toEqual({
      url: `${hunch.url}/?deposit=25&by=card`,
    });
    const { txSignature } = await ann.call('POST /api/practice/purchase', { amount: 50 });
    await expect.poll(() => ann.cash()).toBe(usd(50));
    expect(await ann.call('GET /api/portfolio/transactions')).toMatchObject([
      { type: 'deposit', txSignature },
    ]);
    expect(await ann.call('GET /api/reserves')).toMatchObject({ onChain: '50', owed: '50' });
  });
});
