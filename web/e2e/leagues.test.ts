import { expect, test } from 'vitest';
import { playDemoGames } from '../../api/features/practice/demo/games.ts';
import { hoursOn, soccerGame, useFeed } from '../../api/testing/scores-feed.ts';
import { checkAtEveryWidth, PHONE, resize, see, toastOf, useApp, usd } from './harness.ts';
import { dialogOf, press } from './phantom-scenes.ts';

const feed = useFeed();
const { hunch, visit } = useApp({ env: Object.assign(feed.env, { HUNCH_LEAGUES: 'fifa.world' }) });

test('a draw is backed among several leagues, and wins a game that went to extra time', async () => {
  const game = soccerGame({
    league: 'fifa.world',
    kickoff: hoursOn(hunch, 2),
    away: ['SEN', 'Senegal'],
    home: ['BRA', 'Brazil'],
    looks: [{ color: 'ffffff', alternateColor: '00853f' }, { color: 'fee000' }],
  });
  await feed.publish(hunch, game);
  await playDemoGames({ ...hunch.deps, settings: { ...hunch.deps.settings, demo: true } });
  const trader = await hunch.signUp({ cash: usd(10) });
  const page = await visit('/', { as: trader });
  const panel = page.getByRole('region', { name: 'Sports Prediction Markets' });
  const card = panel.getByRole('article').first();

  await see(card, /Brazil[^]*Senegal\s+BRA\s+49¢\s+Draw\s+25¢\s+SEN\s+26¢/);
  const crest = page.waitForResponse('**/images/*.webp');
  await page.getByRole('tab', { name: 'Premier League' }).click();
  expect((await crest).headers()['content-type']).toBe('image/webp');
  await checkAtEveryWidth(page, 'leagues');
  await card.getByRole('link').click();
  await see(page.getByRole('region', { name: 'Outcomes' }), 'Draw');
  await checkAtEveryWidth(page, 'soccer market');
  await page.goto('/');

  await resize(page, PHONE);
  await press(card, /^Bet SEN/);
  const dialog = dialogOf(page, 'Buy Team Shares');
  await dialog.getByRole('radio', { name: /^Draw/ }).check();
  await see(dialog, /Potential return\s+\$38/);
  await checkAtEveryWidth(page, 'three results');
  await press(dialog, 'Bet $10 on Draw');
  await see(toastOf(page), 'Bet placed');

  const goals = [["12'"], ["80'", "104'"]] as const;
  const { marketId } = await feed.publish(hunch, game, {
    status: 'FINAL_AET',
    score: [1, 2],
    goals,
  });
  await page.goto(`/market/${marketId}`);
  await see(
    page.getByRole('region', { name: 'Scoreboard' }),
    /Final · Extra time[^]*after 90 minutes/,
  );
  await checkAtEveryWidth(page, 'extra time');
  hunch.advanceClock(3_600_000);
  await expect.poll(() => trader.cash()).toBeGreaterThan(usd(38));
});

test('search forgives typos, and knows tickers, categories and Chinese', async () => {
  await hunch.openMarket({ title: 'Will miners leave Texas?', description: 'They mine Bitcoin.' });
  await hunch.openMarket({ title: 'Will Bitcoin pass $150,000?', category: 'crypto' });
  await hunch.openMarket({ title: '明年比特币价格会创新高吗？' });
  const page = await visit('/markets');
  const [box, main] = [
    page.getByRole('searchbox', { name: 'Search markets' }),
    page.getByRole('main'),
  ];

  for (const typed of ['crypto', 'btc', 'bitcion']) {
    await box.fill(typed);
    await see(main, new RegExp(`"${typed}"\\s+2 markets[^]*Bitcoin pass[^]*miners`));
  }
  expect(await page.getByRole('radio', { name: 'Best match' }).isChecked()).toBe(true);
  await checkAtEveryWidth(page, 'search with a typo');

  await resize(page, PHONE);
  await box.fill('比特币');
  await see(main, /1 market[^]*明年比特币/);
});
