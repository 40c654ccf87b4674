import { expect, test } from 'vitest';
import { answer, renderUi, screen, seeText, textOf, waitFor, within } from '../testing/render.tsx';
import { AppRoutes } from './AppRoutes.tsx';

test('a site with no social or on-ramp address shows neither link', async () => {
  renderUi(<AppRoutes />, { path: '/landing' });
  await screen.findByRole('contentinfo');
  await seeText('Practice money');
  expect(document.querySelector('a[href^="http"]')).toBeNull();
});

test.each([
  ['0', true],
  ['0.02', false],
])(
  'with a highest fee rate of %s, the landing page claims no fees: %s',
  async (highestFeeRate, isClaimed) => {
    renderUi(<AppRoutes />, { path: '/landing', site: { highestFeeRate } });
    await seeText('Why Hunch');
    expect(/no fees/i.test(screen.getByRole('main').textContent)).toBe(isClaimed);
  },
);

test.each([
  [null, false],
  ['practice', false],
  ['moonpay', true],
] as const)('with the provider %s, the landing page claims cards: %s', async (onRamp, claims) => {
  renderUi(<AppRoutes />, { path: '/landing', site: { onRamp } });
  await seeText('USDC in, USDC out');
  expect(textOf(document.body).includes('by card')).toBe(claims);
});

test.each([
  [false, false],
  [true, false],
  [false, true],
])(
  'the landing page claims rewards for making: %s, and referrals: %s',
  async (making, referrals) => {
    renderUi(<AppRoutes />, { path: '/landing', site: { rewards: { making, referrals } } });
    await seeText('Why Hunch');
    const text = textOf(screen.getByRole('main'));
    const claimed = [/rewards/i, /daily sum/, /Bring a trader/].map((claim) => claim.test(text));
    expect(claimed).toEqual([making || referrals, making, referrals]);
  },
);

test("a host's legal page cannot bring HTML or scripts", async () => {
  const markdown =
    '# Ours\n\n**Bold** <img src=x onerror="alert(1)">\n\n[Tap](javascript:alert(1))';
  answer({ 'GET /api/pages/:name': { markdown } });
  renderUi(<AppRoutes />, { path: '/terms' });
  await screen.findByText('Bold', { selector: 'strong' });
  const main = screen.getByRole('main');
  expect(main.textContent).toMatch('<img src=x onerror="alert(1)">');
  expect(main.querySelector('img, [href^="javascript"]')).toBeNull();
});

test('How it works is a page of four cards, and a dialog of three steps that ends in sign-up', async () => {
  const user = renderUi(<AppRoutes />, { path: '/how-it-works' });
  expect((await screen.findByText('Start Trading')).getAttribute('href')).toBe('/');
  expect(
    within(screen.getByRole('main')).getAllByRole('heading', { level: 2 }).map(textOf),
  ).toEqual(['Create Markets', 'Trade Outcomes', 'Market Resolution', 'Real-Time Updates']);

  await user.click(screen.getByRole('button', { name: 'How it works' }));
  const dialog = await screen.findByRole('dialog', { name: 'How it works' });
  await waitFor(() => expect(dialog.contains(document.activeElement)).toBe(true));
  await seeText('Step 1 of 3 Pick a market', dialog);
  await user.click(within(dialog).getByRole('button', { name: 'Next' }));
  await seeText('Step 2 of 3 Place a bet', dialog);
  await user.click(within(dialog).getByRole('button', { name: 'Back' }));
  await seeText('Step 1 of 3', dialog);
  await user.keyboard('{Enter}{Enter}');
  await seeText('Step 3 of 3 Profit', dialog);
  await user.keyboard('{Enter}');
  await screen.findByRole('dialog', { name: 'Create Your Account' });
});
