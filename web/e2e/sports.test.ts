import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { feedGame, hoursOn, useFeed, type FeedGame } from '../../api/testing/scores-feed.ts';
import { openSection } from './console-scenes.ts';
import {
  checkAtEveryWidth,
  checkScreen,
  PHONE,
  resize,
  see,
  seeNo,
  toastOf,
  useApp,
  usd,
} from './harness.ts';
import { dialogOf, historyOf, press } from './phantom-scenes.ts';
import { Phantom } from './phantom.ts';

const feed = useFeed();
const { hunch, visit } = useApp({ env: feed.env });

const panelOf = (page: Page) => page.getByRole('region', { name: 'Sports Prediction Markets' });
const cardOf = (page: Page, team: string) =>
  panelOf(page).getByRole('article').filter({ hasText: team });
const teamDialog = (page: Page) => dialogOf(page, 'Buy Team Shares');

function listed(hours: number, fields: Partial<FeedGame> = {}): FeedGame {
  const game = feedGame({ kickoff: hoursOn(hunch, hours), ...fields });
  feed.games.push(game);
  return game;
}

test('team shares are bought with cash and a transfer, and paid when the game ends', async () => {
  const game = listed(2);
  const other = listed(1, {
    away: ['TB', 'Tampa Bay Buccaneers', '7-7'],
    home: ['SF', 'San Francisco 49ers', '9-5'],
  });
  listed(26, {
    away: ['NYJ', 'New York Jets', '3-11'],
    home: ['WSH', 'Washington Commanders', '9-5'],
    moneylines: [380, -500],
  });
  listed(27, {
    away: ['GB', 'Green Bay Packers', '9-4-1'],
    home: ['CHI', 'Chicago Bears', '10-4'],
    moneylines: [-105, -115],
  });
  listed(50, {
    away: ['DEN', 'Denver Broncos', '12-2'],
    home: ['LV', 'Las Vegas Raiders', '2-12'],
  });
  const { market } = await feed.publish(hunch, game);
  const [trader, wallet] = await Promise.all([hunch.signUp({ cash: usd(4) }), hunch.wallet()]);
  const phantom = new Phantom(wallet);
  await phantom.connectEarlier(trader);
  const page = await visit('/', { as: trader, prepare: phantom.install });
  const card = cardOf(page, 'Chiefs');

  await see(panelOf(page), '5 games');
  await see(
    card,
    /Kansas City Chiefs\s+10-4[^]*@ Los Angeles Chargers\s+8-5-1\s+KC\s+61¢\s+LAC\s+39¢/,
  );
  await feed.publish(hunch, other, { status: 'IN_PROGRESS', score: [17, 10], period: 3 });
  await see(cardOf(page, '49ers'), /Live · 3rd quarter[^]*17[^]*10[^]*Game in progress/);
  await checkAtEveryWidth(page, 'sports panel');
  await press(panelOf(page), 'Show all 5 games');
  await see(cardOf(page, 'Broncos'));

  await press(card, /^Bet LAC/);
  await teamDialog(page).getByLabel('Amount').fill('50');
  await see(teamDialog(page), /Potential return\s+\$122\.\d\d[^]*46\.00 USDC/);
  await checkAtEveryWidth(page, 'team shares');
  const posted = page.waitForRequest('**/api/sports/bets');
  await press(teamDialog(page), 'Bet $50 on Los Angeles Chargers');
  expect((await posted).postDataJSON()).toMatchObject({
    gameId: `nfl-${game.id}`,
    selection: 'LAC',
    userWalletAddress: wallet.address,
    cluster: 'localnet',
  });
  await see(toastOf(page), 'Bet placed');
  await seeNo(teamDialog(page));
  expect(await historyOf(trader)).toEqual(['deposit 4', 'deposit 46', 'buy 50']);
  await see(card, /LAC\s+42¢/);
  await (await hunch.operator()).buy(market!, { amount: 500 });
  await see(card, /KC\s+7\d¢/);

  await card.getByRole('link').click();
  const scoreboard = page.getByRole('region', { name: 'Scoreboard' });
  await see(scoreboard, 'Home · 8-5-1');
  await feed.publish(hunch, game, { status: 'FINAL', score: [20, 23] });
  await see(scoreboard, /Final\s+KC\s+20\s+Kansas City Chiefs[^]*23\s+Los Angeles Chargers/);
  await checkAtEveryWidth(page, 'game market');

  hunch.advanceClock(3_600_000);
  await page.goto('/portfolio');
  await page.getByRole('tab', { name: 'History' }).click();
  await see(page.getByRole('row', { name: /Chargers/ }), /\$50\.00\s+\$122\.\d\d/);
});

test('the panel says what is missing or has failed, and shuts a game at kick-off', async () => {
  const game = listed(3, { away: ['MIA', 'Miami Dolphins'], home: ['BUF', 'Buffalo Bills'] });
  await feed.sync(hunch);
  const page = await visit('/', { as: await hunch.signUp() });
  await resize(page, PHONE);
  const card = cardOf(page, 'Dolphins');

  await page.getByRole('tab', { name: 'CFB' }).click();
  await see(panelOf(page), /No College Football games available for betting\.[^]*admin/);
  await page.getByRole('tab', { name: 'NFL' }).click();

  await page.route('**/api/sports/games**', (route) =>
    route.fulfill({ status: 500, json: { message: 'Out of order' } }),
  );
  await press(panelOf(page), 'Refresh');
  await see(toastOf(page), 'Refresh failed');
  await press(card, /^Bet MIA/);
  await see(toastOf(page), /Error\s+Failed to load game details for betting/);
  await seeNo(teamDialog(page));
  await page.unrouteAll();

  await press(card, /^Bet MIA/);
  await see(teamDialog(page), /Potential return\s+\$/);
  // Kick-off comes before the server says so: any answer would also set the page's clock right.
  await page.route('**/api/**', () => undefined);
  await page.clock.setFixedTime(game.kickoff);
  await see(teamDialog(page), 'This market no longer takes bets');
  await page.keyboard.press('Escape');
  await see(card, 'Betting closed');
  expect(await card.getByRole('button', { disabled: true }).count()).toBe(2);
});

test('the console shows a failing feed and an empty house, which an operator funds', async () => {
  listed(9, { away: ['NE', 'New England Patriots'], home: ['DAL', 'Dallas Cowboys'] });
  const operator = await hunch.operator();
  await operator.call('PUT /api/operator/sports/house', {
    poolSize: 300_000,
    cap: 900_000,
    reason: 'Deeper.',
  });
  const page = await visit('/operator', { as: operator });
  await openSection(page, 'Sports');
  const [health, house] = ['Scores feed', 'The house'].map((name) =>
    page.getByRole('region', { name }),
  );

  await press(health!, 'Read now');
  await see(house!, /The house is empty.*Waiting: 1 game/);
  feed.fault = (response) => response.writeHead(403).end();
  await press(health!, 'Read now');
  await see(health!, /NFL\s+Unreachable[^]*HTTP status 403/);
  await checkAtEveryWidth(page, 'sports console');
  feed.fault = undefined;
  await feed.sync(hunch);

  await press(house!, 'Fund the house');
  const dialog = dialogOf(page, 'Fund the house');
  await dialog.getByLabel('Amount').fill('$100,000');
  await press(dialog, 'Move to the house');
  await see(dialog, 'A reason is required');
  await checkScreen(page, 'fund the house');
  await dialog.getByLabel('Reason').fill('For the play-offs.');
  await press(dialog, 'Move to the house');
  await seeNo(dialog);
  await see(house!, /In pools\s+\$30\d,000\.00/);
});
