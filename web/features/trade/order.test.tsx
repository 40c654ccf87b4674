import { describe, expect, test } from 'vitest';
import { ONE } from '#shared/money';
import { answer, callsTo, inDays, networkError, screen, waitFor } from '../../testing/render.tsx';
import { findDialog, openBet, PRESENTATIONS, seeIn, seeToast } from './testing/venue.tsx';

const sent = () => callsTo('POST /api/orders');

describe.for(PRESENTATIONS)('in the %s', (presentation) => {
  test('an ordinary bet is sent at once, bounded 2% above its quote', async () => {
    const { form, type, submit } = await openBet(presentation, { cash: 500 });
    await type('100');
    await seeIn(form, 'Potential return$193.52Avg price51.7¢Shares193.52Fees$0.00');
    await seeIn(form, 'Price impact50¢ → 53.3¢Profit if right+$93.52');
    await submit();
    await seeToast('Bet placedBought 193.52 shares of Yes at 51.7¢ for $100.00.');
    expect(sent()).toMatchObject([{ amount: '100', maxPrice: '0.527089' }]);
  });

  test('Max on a thin market is sent only once it is confirmed', async () => {
    const { press, submit } = await openBet(presentation, { cash: 2_999, liquidity: 10 });
    await press('Max');
    await submit();
    const confirmation = await findDialog('Confirm trade');
    await seeIn(confirmation, 'Will the ferry sail?Buy $2,999.00 ofYes');
    await seeIn(confirmation, 'The price is 50¢, but an order this size averages 99.7¢ a share.');
    await seeIn(confirmation, 'Most of your cashThis order takes $2,999.00 of your $2,999.00.');
    expect(confirmation.textContent).not.toContain('Nothing trades if');
    await press('Back');
    expect(sent()).toEqual([]);

    await submit();
    await press('Confirm buy');
    await seeToast('at 99.7¢ for $2,999.00');
    expect(sent()).toHaveLength(1);
  });

  test('$5 on a long shot warns that it pays three times the price', async () => {
    const options = { cash: 50, liquidity: 1_000, yesPrice: '0.004' };
    const { form, type, submit } = await openBet(presentation, options);
    await type('5');
    await seeIn(form, /Large price impactThe price is 0\.4¢, but .* averages 1\.3¢ a share/);
    await submit();
    await seeIn(await findDialog('Confirm trade'), 'Large price impact');
    expect(sent()).toEqual([]);
  });

  test('a bet fills as it was confirmed, or not at all once the price has moved', async () => {
    const { form, account, rivalBuys, type, press, submit } = await openBet(presentation, {
      cash: 900,
    });
    await type('500');
    await submit();
    const confirmation = await findDialog('Confirm trade');
    await seeIn(confirmation, /Nothing trades if the average price rises above 5\d\.\d¢/);
    rivalBuys('300');
    await press('Confirm buy');
    await seeIn(form, /Price impact59\.4¢.*Nothing was tradedThe price moved/);
    expect(account.cash).toBe(900n * ONE);

    await waitFor(() => expect(confirmation.isConnected).toBe(false));
    await submit();
    const [, shown] = /Shares([\d.]+)/.exec((await findDialog('Confirm trade')).textContent)!;
    await press('Confirm buy');
    await seeToast(`Bought ${shown!} shares of Yes`);
    expect(account.cash).toBe(400n * ONE);
  });

  test('a bet whose answer was lost is looked up, and the same bet again is a new one', async () => {
    const { account, place, type, submit } = await openBet(presentation, { cash: 20 });
    answer({ 'POST /api/orders': networkError });
    await type('8');
    await submit();
    await seeToast('Error placing betFailed to place bet. Please try again.');

    answer({
      'POST /api/orders'(order) {
        answer({
          'POST /api/writes/outcome': { state: 'answered', status: 200, body: place(order) },
        });
        return networkError();
      },
    });
    await submit();
    await seeToast(/Bought .* for \$8\.00/);
    expect(account.cash).toBe(12n * ONE);
    expect(new Set(callsTo('POST /api/orders').map(({ id }) => id)).size).toBe(2);
  });

  test('what cannot be sent is explained', async () => {
    const { form, type, button } = await openBet(presentation, { cash: 50 });
    for (const [typed, message] of [
      ['0', /Invalid amount.*greater than 0\.01 USDC/],
      ['1,5,0', /Invalid amount.*must be a number/],
    ] as const) {
      await type(typed);
      await seeIn(form, message);
      expect(button().disabled).toBe(true);
    }
  });

  test('a trader on a break cannot bet', async () => {
    const limits = { excludedUntil: inDays(7) };
    const { form, type, button } = await openBet(presentation, { cash: 50, limits });
    await type('5');
    await seeIn(form, 'You are on a break');
    expect(button().disabled).toBe(true);
  });
});

test('a quote that fails can be asked for again', async () => {
  const { form, type, press, button, isReady } = await openBet('panel', { cash: 50 });
  const answerTruly = globalThis.fetch;
  globalThis.fetch = () => Promise.resolve(Response.json({}, { status: 500 }));
  await type('$10.50');
  await seeIn(form, 'No quote');
  expect(button()).toMatchObject({ disabled: true, textContent: 'Buy Yes $10.50' });
  globalThis.fetch = answerTruly;
  await press('Try again');
  await waitFor(() => expect(isReady()).toBe(true));
});

test('the slider ends at $1,000', async () => {
  const { user, button } = await openBet('panel', { cash: 50 });
  screen.getByRole('slider').focus();
  await user.keyboard('{End}');
  await seeIn(button(), 'Buy Yes $1,000');
});

test('a bet that cash does not cover goes on in the bet dialog, and is confirmed there', async () => {
  const { form, user, type, submit } = await openBet('panel', { cash: 39.5, usdc: 600 });
  await type('500');
  await seeIn(form, 'Uses your $39.50 of cash and $460.50 from your wallet.');
  await submit();
  const split = await screen.findByText('From cash');
  const dialog = split.closest<HTMLElement>('[role="dialog"]')!;
  await seeIn(dialog, /Place USDC Bet.*Large price impact.*Bet \$500 on Yes/);
  await seeIn(dialog, /From cash\$39\.50From wallet 600\.00 USDC in .*460\.50 USDC/);
  await user.click(dialog.querySelector('[type="submit"]')!);
  await seeIn(
    await findDialog('Confirm trade'),
    'Most of your moneyThis order takes $500.00 of your $639.50.',
  );
});
