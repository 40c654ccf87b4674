import { fireEvent } from '@testing-library/react';
import { expect, test } from 'vitest';
import {
  aMarket,
  answer,
  aUser,
  callsTo,
  renderUi,
  screen,
  seeText,
} from '../../../testing/render.tsx';
import { VoidPayouts } from '../../market/VoidPayouts.tsx';
import { ResultFields } from '../ResultFields.tsx';
import { useResultForm } from '../useResultForm.ts';

const market = aMarket();

function Fields() {
  return <ResultFields market={market} form={useResultForm(market, () => undefined)} />;
}

test('an operator sees a shortfall and who took profit, and starts payouts from a past hour', async () => {
  answer({
    'GET /api/operator/markets/:marketId/refunds': {
      collateral: '1010',
      traders: { count: 2, claim: '1800', refund: '1010' },
      providers: { count: 0, claim: '0', refund: '0' },
      creator: { claim: '10', refund: '0' },
      largestClaims: [{ handle: 'third', claim: '900', refund: '505' }],
      profitTaken: {
        count: 1,
        total: '800',
        largest: [{ handle: 'second', isCreator: false, profit: '800' }],
      },
    },
    'GET /api/operator/markets/:marketId/prices': { prices: ['0.623456', '0.376544'] },
  });
  const user = renderUi(<Fields />, { as: aUser({ role: 'operator' }) });

  await user.click(screen.getByLabelText('Void'));
  await seeText(/Traders are \$790\.00 short.*Took profit Keeps @second \$800\.00/);

  await user.click(screen.getByLabelText('Split'));
  fireEvent.change(screen.getByLabelText(/past hour/), { target: { value: '2027-01-05T14:35' } });
  await user.click(screen.getByText('Fill in'));
  expect(await screen.findByDisplayValue('62.3456')).toBe(
    screen.getByLabelText('Yes pays, in cents'),
  );
  expect(callsTo('GET /api/operator/markets/:marketId/prices')).toMatchObject([
    { at: new Date('2027-01-05T14:00').toISOString() },
  ]);
});

test("the rules promise a refund, or in a game the feed's prices", async () => {
  const outcomes = market.outcomes.map((each, index) => ({
    ...each,
    voidPayout: ['0.4', '0.6'][index],
  }));
  renderUi(
    <>
      <VoidPayouts market={market} />
      <VoidPayouts market={aMarket({ resolver: 'feed', outcomes })} />
    </>,
  );
  await seeText(/holders get back what they paid in.*feed's last price.*Yes \$0\.40 No \$0\.60/);
});
