import { expect, test } from 'vitest';
import { answer, callsTo, networkError, screen, waitFor } from '../../../testing/render.tsx';
import {
  CONFIG,
  findDialog,
  openBet,
  seeIn,
  seeToast,
  TREASURY,
  WALLET,
} from '../testing/venue.tsx';

const BALANCE = 'GET /api/solana/usdc-balance/:walletAddress';

/** A transfer is built, and the wallet asked, only after calls to the node. */
const expectNoTransfer = () => expect(callsTo('POST /api/solana/rpc')).toEqual([]);

test('Max from a wallet is confirmed before the wallet is asked', async () => {
  const { press, submit, form } = await openBet('bet dialog', { usdc: 2_999, liquidity: 10 });
  await press('Max');
  await seeIn(form, 'Bet $2,999 on Yes');
  await submit();
  await seeIn(await findDialog('Confirm trade'), /averages 99\.7¢.*Most of your money/);
  expectNoTransfer();
});

test('a bet that cannot be paid says why before the wallet is asked', async () => {
  const { form, type, press, submit, button } = await openBet('bet dialog', { usdc: 20 });
  await type('$1,000.50');
  await seeIn(form, /Large price impact.*You need 1,000\.50 USDC but have 20\.00 USDC/);
  expect(button().disabled).toBe(true);

  await press('Max');
  await seeIn(button(), 'Bet $20 on Yes');
  answer({ [BALANCE]: { balance: '5' } });
  await submit();
  await seeToast('Insufficient USDC balanceYou need 20.00 USDC but have 5.00 USDC');

  answer({ 'GET /api/portfolio': networkError });
  await press('$5');
  await submit();
  await seeToast('Bet Validation IssueNetwork error occurred');
  expectNoTransfer();
});

test('with no wallet, a bet that cash does not cover can be cut to fit', async () => {
  const { account, press, submit, button } = await openBet('bet dialog', { cash: 9.5 });
  expect(button().disabled).toBe(true);
  await press('Use only my $9.50 of cash');
  await submit();
  await seeToast('Bet placed');
  expect(account.cash).toBe(0n);
});

test('the wallet is not asked for more than was shown', async () => {
  const { account, submit, form } = await openBet('bet dialog', { cash: 4, usdc: 20 });
  await seeIn(form, '6.00 USDC');
  account.cash = 0n;
  await submit();
  await seeToast('Bet Validation IssueYour cash has changed');
  expectNoTransfer();
});

test('no transfer is made to a deposit address that is unverified, unsafe or changed', async () => {
  const naming = (localnet: string) => ({ ...CONFIG, platformDepositAddresses: { localnet } });
  const changing = [naming(TREASURY), naming(WALLET)];
  const { submit } = await openBet('bet dialog', { usdc: 100, config: networkError });
  for (const [config, message] of [
    [networkError, 'Configuration ErrorPlatform deposit address not loaded. Please try again.'],
    [
      { ...CONFIG, platformDepositAddresses: {} },
      'No platform deposit address configured for localnet',
    ],
    [naming('1'.repeat(32)), /SECURITY ERROR: .*Deposits are not secure for localnet\. Please/],
    [() => changing.shift()!, /SECURITY ERROR: .*Transfer blocked for your protection/],
    [networkError, 'Unable to verify platform security settings. Please check your internet'],
  ] as const) {
    answer({ 'GET /api/solana/config': config });
    await submit();
    await seeToast(message);
  }
  expectNoTransfer();
  expect(Object.keys(localStorage).filter((key) => key.includes('payment'))).toEqual([]);
});

test('while the treasury is frozen, only a bet that cash covers can be sent', async () => {
  const config = { ...CONFIG, treasuryFrozen: true } as const;
  const { form, type, press, submit, button, isReady } = await openBet('bet dialog', {
    cash: 5,
    usdc: 100,
    config,
  });
  await seeIn(form, /Deposits are paused.*Bets from cash still work/);
  expect(button().disabled).toBe(true);

  await type('5');
  await waitFor(() => expect(isReady()).toBe(true));
  expect(form.textContent).not.toContain('Deposits are paused');

  await type('20');
  answer({ 'GET /api/solana/config': CONFIG });
  await press('Try again');
  await waitFor(() => expect(isReady()).toBe(true));

  await type('5');
  await submit();
  await seeToast('Bet placed');
  expectNoTransfer();
});

test('a bet that is too large for the market leads to the ticket as a limit order', async () => {
  const { type, user, view } = await openBet('bet dialog', { cash: 600 });
  await type('520');
  await user.click(await screen.findByText('Use a limit order at 52¢'));
  await waitFor(() => expect(screen.queryByText('Place USDC Bet')).toBeNull());
  expect(location.pathname).toBe(`/market/${view.id}`);
  expect(Object.fromEntries(new URLSearchParams(location.search))).toEqual({
    outcome: 'yes',
    position: 'yes',
    amount: '1000',
    limit: '52',
  });
});
