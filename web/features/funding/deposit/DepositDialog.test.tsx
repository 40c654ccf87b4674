import { expect, test } from 'vitest';
import type { OwnLimitsView, SiteView } from '#shared/views';
import { answer, aUser, callsTo, renderUi, screen, seeText } from '../../../testing/render.tsx';
import { DepositDialog } from './DepositDialog.tsx';

const ADDRESS = '9xQeWvG816bUx9EPjHmaT23yvVM2ZWbrrpZb9PusVFin';
const MINT = 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v';

function open(site: Partial<SiteView>, limits: Partial<OwnLimitsView> = {}, amount?: string) {
  const cluster = 'mainnet-beta';
  answer({
    'GET /api/solana/config': {
      ...{ cluster, usdcMint: MINT },
      platformDepositAddresses: { [cluster]: '4Nd1mBQtrMJVYVfKf2PJy9NZUZdTAsp7D4xWLs4gDB4T' },
    },
    'GET /api/user/limits': {
      ...{ depositLimits: [], depositRoom: null, withdrawOnly: '0', excludedUntil: null },
      ...limits,
    },
    'GET /api/portfolio/transactions': [],
    'GET /api/user/deposit-address': { address: ADDRESS },
  });
  const user = aUser();
  renderUi(<DepositDialog open user={user} request={{ kind: 'deposit', amount }} />, {
    as: user,
    site: { cluster, ...site },
  });
}

test('with no wallet and no provider it leads with the address, for the amount that is needed', async () => {
  open({}, {}, '12.341');
  await seeText(ADDRESS);
  await seeText('Send only USDC, on the Solana network');
  await seeText('Send 12.35 USDC to');
  expect(screen.queryByRole('radio', { name: 'Card or bank' })).toBeNull();
});

test('with a provider it leads with the card, which an amount above the limit cannot use', async () => {
  open({ onRamp: 'moonpay' }, { depositRoom: '40' });
  await seeText('Above your deposit limit');
  expect(screen.getByRole<HTMLButtonElement>('button', { name: /MoonPay/ }).disabled).toBe(true);
});

test.each([
  [{}, { excludedUntil: '2099-01-01T00:00:00.000Z' }, 'You are on a break'],
  [{}, { depositRoom: '0' }, 'Above your deposit limit'],
  [{ blockedCountry: 'US' }, {}, /United States/],
])(
  'no way to pay is shown to one who could not bet the money: %o %o',
  async (site, limits, why) => {
    open(site, limits);
    await seeText(why);
    expect(screen.queryByRole('radio')).toBeNull();
    expect(callsTo('GET /api/user/deposit-address')).toEqual([]);
  },
);
