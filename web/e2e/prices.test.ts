import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../api/shared/time.ts';
import { usePriceSources } from '../../api/testing/price-sources.ts';
import { onSources, PriceVenue } from '../../api/testing/price-venue.ts';
import { openSection, shownSection } from './console-scenes.ts';
import { checkAtEveryWidth, checkScreen, PHONE, see, useApp, usd } from './harness.ts';

const sources = usePriceSources();
const { hunch, visit } = useApp({ ...onSources(sources), env: sources.env });

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

test('an hour is followed from its pool to an operator, and a trader opens a price market', async () => {
  const venue = new PriceVenue(hunch, sources);
  const start = venue.nextStart('hourly') + HOUR;
  const prices = (during: number, last: number) => (minute: number) =>
    minute <= start ? 91_250.5 : minute < start + HOUR ? during : last;
  sources.coinbase.closeAt = prices(91_312.75, 91_251);
  sources.kraken.closeAt = prices(91_310, 91_250.1);
  // The minute under way shows its close, as the figures on the page are to be read.
  sources.coinbase.unfinishedIsWild = sources.kraken.unfinishedIsWild = false;
  await venue.roundAt(start - 20 * MINUTE);
  const market = await venue.read(venue.idOf('hourly', start));
  const [trader, maker] = await Promise.all([0, 1].map(() => hunch.signUp({ cash: usd(200) })));
  await trader!.buy(market, { amount: '10' });

  const page = await visit(`/market/${market.id}`, { as: trader });
  const panel = region(page, 'Price');
  await see(panel, /\$91,250\.50[^]+Coinbase, \d+s ago[^]+Known after[^]+The pool trades until/);

  await venue.roundAt(start + 10.5 * MINUTE);
  await maker!.buy(market, { shares: '30', limitPrice: '0.64' });
  await maker!.buy(market, { shares: '30', limitPrice: '0.3', outcome: 'Down' });
  await page.reload();
  await see(
    panel,
    /The hour from[^]+\$91,312\.75[^]+\$91,250\.50\s+Now \$62\.25 above[^]+only traders/,
  );
  await see(page.getByRole('main'), /64%/);
  await checkAtEveryWidth(page, 'prices under way');

  await page.goto('/create');
  await page.getByRole('radio', { name: "A coin's price" }).click();
  await page.getByLabel('Above').fill('95,000.00');
  await page.getByLabel('Date').fill(new Date(start + 48 * HOUR).toISOString().slice(0, 10));
  await page.getByRole('button', { name: 'Create market' }).click();
  await see(page.getByText('Enter a chance'));
  await page.getByLabel('Chance of Yes').fill('20');
  const question = await region(page, 'Question and rules').getByRole('heading').innerText();
  await checkAtEveryWidth(page, 'prices create');
  await page.getByRole('button', { name: 'Create market' }).click();
  await see(page.getByRole('heading', { level: 1, name: question }));
  await see(panel, /\$95,000\.00\s+Now \$3,687\.25 below/);
  expect(await page.getByRole('button', { name: /Propose|Edit wording/ }).count()).toBe(0);

  await venue.roundAt(start + HOUR + 1.5 * MINUTE);
  const desk = await visit('/operator?tab=markets', {
    as: await hunch.operator(),
    viewport: PHONE,
  });
  await see(
    shownSection(desk),
    /Coinbase\s+\$91,250\.50\s+\$91,251\.00\s+Up\s+Kraken[^]+\$91,250\.10\s+Down[^]+disagree/,
  );
  await checkScreen(desk, 'prices disagree');
  await openSection(desk, 'Prices');
  await see(region(desk, 'Price sources'), /BTC on Kraken\s+Working/);
  await checkScreen(desk, 'prices console');
});
