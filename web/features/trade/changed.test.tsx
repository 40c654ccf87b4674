import { expect, test, vi } from 'vitest';
import { storeMarket } from '../../data/queries/markets.ts';
import {
  aMarket,
  answer,
  aPosition,
  aUser,
  callsTo,
  refusal,
  renderUi,
  screen,
  seeText,
  waitFor,
} from '../../testing/render.tsx';
import { StopSheet } from './stops/StopSheet.tsx';
import { openBet, PRESENTATIONS, seeIn, seeToast } from './testing/venue.tsx';

const EDIT = { version: 2, title: 'Will the ferry fail to sail?' };

test.for(PRESENTATIONS)('the %s shows new wording before a second try', async (presentation) => {
  const { view, form, type, submit, press, place, isReady } = await openBet(presentation, {
    cash: 50,
  });
  await type('10');
  answer({
    'POST /api/orders'(order) {
      answer({ 'GET /api/markets/:marketId': { ...view, ...EDIT } });
      return order.marketVersion === 2 ? place(order) : refusal('market_changed', 'Changed.');
    },
  });
  await submit();
  await seeIn(form, 'This market has changedNew question: Will the ferry fail to sail?');
  expect(isReady()).toBe(false);

  await press('I have read it');
  await submit();
  await seeToast('Bet placed');
  expect(callsTo('POST /api/orders')).toMatchObject([{ marketVersion: 1 }, { marketVersion: 2 }]);
});

test('the wallet is not asked to pay for a bet on a market that has changed', async () => {
  const { view, form, type, submit } = await openBet('bet dialog', { usdc: 100 });
  await type('10');
  answer({ 'GET /api/markets/:marketId': { ...view, ...EDIT } });
  await submit();
  await seeIn(form, 'New question: Will the ferry fail to sail?');
  expect(callsTo('POST /api/solana/rpc')).toEqual([]);
});

test('a stop waits until a change that came live has been read', async () => {
  const market = aMarket({ id: 'with-a-stop' });
  answer({ 'GET /api/markets/:marketId': market });
  const held = aPosition({ marketId: market.id });
  const user = renderUi(<StopSheet open held={held} onClose={vi.fn()} />, { as: aUser() });
  const button = await screen.findByText(/^Set stop-loss at/);
  await waitFor(() => expect(button.closest('button')!.disabled).toBe(false));

  answer({ 'GET /api/markets/:marketId': { ...market, ...EDIT } });
  storeMarket({ ...market, ...EDIT });
  await seeText(/This market has changed/);
  expect(button.closest('button')!.disabled).toBe(true);
  await user.click(screen.getByText('I have read it'));
  await user.click(button);
  await waitFor(() => expect(callsTo('POST /api/stops')).toMatchObject([{ marketVersion: 2 }]));
});
