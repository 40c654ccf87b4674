import { expect, test, vi } from 'vitest';
import {
  aMarket,
  answer,
  aUser,
  callsTo,
  inDays,
  networkError,
  outcomesAt,
  refusal,
  renderUi,
  screen,
  seeText,
  textOf,
  waitFor,
  within,
} from '../../../testing/render.tsx';
import { BrowsePage } from './BrowsePage.tsx';
import { HomePage } from './HomePage.tsx';

const MARKUP = '<img src=x onerror=alert(1)> & "quotes"';
const SPORTS = { slug: 'sports', name: 'Sports', emoji: '🏆' };

const market = (title: string, odds: Record<string, string>, changes = {}) =>
  aMarket({ id: title, title, outcomes: outcomesAt(odds), ...changes });
const card = (title: string) => screen.getByText(title).closest('article')!;

test('trending shows each kind of card, grouped by category', async () => {
  const fifty = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`R${index}`, '0.02']));
  answer({
    'GET /api/trending': {
      politics: [
        market('Bridge?', { NO: '0.38', YES: '0.62' }, { endDate: inDays(3.5) }),
        market('Ether?', { Up: '0.45', Down: '0.55' }),
        market('Fair?', {
          Oslo: '0.05',
          Zürich: '0.4',
          Lima: '0.1',
          Accra: '0.25',
          Pune: '0.16',
          Riga: '0.04',
        }),
        market(MARKUP, fifty),
      ],
      sports: [market('Hosts?', { YES: '0.7', NO: '0.3' }, { category: SPORTS })],
    },
  });
  renderUi(<HomePage />, { as: aUser() });

  await seeText(
    /^Sports 1 market /,
    await screen.findByLabelText('Sports', { selector: 'section' }),
  );
  await seeText(/^Politics 4 markets/, card('Bridge?').closest('section')!);
  expect(textOf(card('Bridge?'))).toMatch('62% chance Yes 62¢ No 38¢ $0 Vol. 3d left');
  expect(textOf(card('Hosts?'))).toMatch('Yes 70% vs No 30%');
  expect(textOf(card('Ether?'))).toMatch('? 55% Down Up 45¢ Down 55¢');
  expect(within(card('Fair?')).getAllByRole('listitem').map(textOf)).toEqual([
    'Zürich Yes 40% No 60%',
    'Accra Yes 25% No 75%',
    'Pune Yes 16% No 84%',
    'Lima Yes 10% No 90%',
  ]);
  expect(textOf(card('Fair?'))).toMatch('+2 more options');
  expect(textOf(card(MARKUP))).toMatch('+46 more options');
});

test('home says when it is loading, has failed or has nothing to show', async () => {
  let fail: (response: Response) => void = vi.fn();
  answer({ 'GET /api/trending': () => new Promise((resolve) => (fail = resolve)) });
  const user = renderUi(<HomePage />, { as: aUser() });
  await seeText('Loading markets', screen.getByRole('status'));
  await waitFor(() => expect(callsTo('GET /api/trending')).toHaveLength(1));
  answer({ 'GET /api/trending': refusal('internal', 'Broken') });
  fail(refusal('internal', 'Broken'));
  await seeText('Unable to load markets', await screen.findByRole('alert'));

  answer({ 'GET /api/trending': {} });
  await user.click(screen.getByRole('button', { name: 'Try again' }));
  await seeText('No trending markets available at the moment.');
});

test('nonsense in the address is left out', async () => {
  answer({ 'GET /api/markets': [] });
  renderUi(<BrowsePage />, { path: '/markets?category=nonsense&sort=nonsense' });
  screen.getByRole('heading', { name: 'All Markets' });
  await seeText('No open markets here yet');
  expect(callsTo('GET /api/markets')).toEqual([
    { sort: 'trending', status: 'active', limit: '24' },
  ]);
});

test('a bookmark that fails is undone', async () => {
  answer({
    'GET /api/markets': [aMarket()],
    'GET /api/watchlist': [],
    'PUT /api/watchlist/:marketId': networkError,
  });
  const user = renderUi(<BrowsePage />, { as: aUser() });
  await user.click(await screen.findByRole('button', { name: /^Bookmark/, pressed: false }));
  await seeText('Unable to update your watchlist');
  await screen.findByRole('button', { name: /^Bookmark/, pressed: false });
});
