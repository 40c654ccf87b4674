import type { Page, WebSocketRoute } from 'playwright-core';
import { expect, test } from 'vitest';
import type { ServerMessage } from '../../api/shared/live.ts';
import { see, seeNo, usd, useApp } from './harness.ts';
import { button, chartLine, chartText, field, region, tab } from './market-scenes.ts';

const { hunch, visit } = useApp({ heartbeatMs: 500 });

/** Stands between a page and the server, where it can lose all but the heartbeats. */
class Line {
  isLossy = false;
  snapshots = 0;
  socket: WebSocketRoute | undefined;

  readonly install = (page: Page) =>
    page.routeWebSocket('**/ws', (socket) => {
      this.socket = socket;
      socket.connectToServer().onMessage((text) => {
        const { type } = JSON.parse(String(text)) as ServerMessage;
        if (this.isLossy && type !== 'heartbeat') return;
        if (type === 'book_snapshot') this.snapshots += 1;
        socket.send(text);
      });
    });
}

test('a trade in one browser moves the card, chart, book and portfolio in another', async () => {
  const market = await hunch.openMarket({ title: 'Will the ferry run?' });
  const [ann, ben] = await Promise.all([1, 2].map(() => hunch.signUp({ cash: usd(500) })));
  await ann!.buy(market, { amount: '100' });
  await ann!.sell(market, { shares: '50', limitPrice: '0.54' });

  const line = new Line();
  const page = await visit(`/market/${market.id}`, { as: ann, prepare: line.install });
  const [home, portfolio] = [await page.context().newPage(), await page.context().newPage()];
  await Promise.all([home.goto('/'), portfolio.goto('/portfolio')]);
  const card = home.getByRole('article').filter({ hasText: market.title });
  const position = portfolio.getByRole('row').filter({ hasText: market.title });
  await see(card, '53%');
  await see(position, /53%\s+\S+\s+today\s+\$100\.00\s+193\.52/);
  await see(button(page, /^Ask 54¢ Orders 50\.00/));
  await field(page, 'Amount').fill('10');
  await see(region(page, 'Trade'), /Price impact\s+53\.3¢/);
  await expect.poll(() => line.snapshots).toBeGreaterThan(0);
  const drawn = await chartLine(page);

  const other = await visit(`/market/${market.id}?amount=100`, { as: ben });
  await button(other, 'Buy Yes $100').click();

  await see(card, '56%');
  await see(chartText(page), /from 50¢ to 55\.\d¢/);
  await expect.poll(() => chartLine(page)).not.toBe(drawn);
  await see(region(page, 'Activity'), /Pool price 55\.\d¢/);
  await seeNo(button(page, /^Ask 54¢/));
  await seeNo(region(page, 'Open Orders'));
  await see(region(page, 'Trade'), /Price impact\s+55\.\d¢/);
  await see(position, /56%\s+\S+\s+today\s+\$74\.16\s+143\.52/);
  await see(region(portfolio, 'Summary'), /Cash\s+\$427\.00/);

  await tab(page, 'Trades').click();
  await see(region(page, 'Activity'), '$100.00');
  await ben!.buy(market, { amount: '7.77', position: 'no' });
  await see(region(page, 'Activity'), /Buy\s+No\s+.+\$7\.77/s);
});

test('lost messages and a dropped connection are noticed, and the page is made right', async () => {
  const market = await hunch.openMarket();
  const ann = await hunch.signUp({ cash: usd(200) });
  const line = new Line();
  const page = await visit(`/market/${market.id}`, { as: ann, prepare: line.install });
  await see(region(page, 'Prices'), /^50%/);
  await expect.poll(() => line.snapshots).toBeGreaterThan(0);

  await line.socket!.close();
  const before = line.snapshots;
  await ann.buy(market, { amount: '100' });
  await see(region(page, 'Prices'), /^53%/);
  await see(region(page, 'Your Position'), '193.52 shares');
  await expect.poll(() => line.snapshots).toBeGreaterThan(before);

  line.isLossy = true;
  await ann.buy(market, { amount: '100' });
  await see(region(page, 'Prices'), /^56%/);
  await hunch.resolve(market, { outcome: 'YES' });
  await see(region(page, 'Result'), 'Resolved: Yes');
  await see(region(page, 'Your Position'), /Paid to you\s+\$375\.\d\d/);
});
