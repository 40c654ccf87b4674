import { test } from 'vitest';
import type { PriceTermsView } from '#shared/views';
import { aMarket, answer, inDays, renderUi, seeText } from '../../testing/render.tsx';
import { PricePanel } from './PricePanel.tsx';

type Source = PriceTermsView['sources'][number];

const minutesAgo = (minutes: number) => inDays(-minutes / 1_440);

function show(sources: Partial<Source>[], endDate = inDays(1), simulated = false): void {
  const blank = { latest: null, start: null, end: null, result: null };
  answer({
    'GET /api/price-markets/:marketId': {
      coin: 'BTC',
      kind: 'daily',
      startsAt: minutesAgo(60),
      threshold: null,
      endsAt: endDate,
      simulated,
      sources: sources.map((own, index) => ({
        name: ['First', 'Second'][index]!,
        ...blank,
        ...own,
      })),
      needsOperator: false,
      next: null,
    },
  });
  renderUi(<PricePanel market={aMarket({ resolver: 'price', endDate })} />);
}

const from = (start: number, price: number, age: number): Partial<Source> => ({
  start: { price: start, minute: minutesAgo(60) },
  latest: { price, at: minutesAgo(age) },
});

test('a source that has fallen behind gives way to the other, with that one’s own price to beat', async () => {
  show([from(100, 90, 5), from(107, 108.5, 0)]);
  await seeText(/\$108\.50.*Second, \d+s ago.*\$107\.00.*Now \$1\.50 above/);
});

test('an old price says how old it is, and a simulated one that it is', async () => {
  show([from(100, 90, 5.5), from(107, 108.5, 9)], inDays(1), true);
  await seeText(/Simulated prices.*\$90\.00.*First, 5m ago/);
});

test('after the end it says which source has no price, and why', async () => {
  show([{ end: { missing: 'it had no trade for 5 minutes' } }, {}], minutesAgo(10));
  await seeText(/No price.*Not read yet.*First has no price: it had no trade for 5 minutes\./);
});
