import { expect, test } from 'vitest';
import { openBet, PRESENTATIONS, seeIn } from './testing/venue.tsx';

test.each(PRESENTATIONS)('the %s shows the fee, inside the amount', async (presentation) => {
  const bet = await openBet(presentation, { cash: 500, feeRate: '0.07' });
  await bet.type('100');
  await seeIn(bet.form, /Shares187\.37Fees\$3\.27/);
});

test('a fee alone is no large price impact', async () => {
  const bet = await openBet('panel', {
    cash: 500,
    feeRate: '0.1',
    yesPrice: '0.02',
    liquidity: 1e6,
  });
  await bet.type('100');
  await seeIn(bet.form, /Fees\$8\.9/);
  expect(bet.form.textContent).not.toContain('Large price impact');
});
