import { interleaved, median, type Figures } from '../figures.ts';
import { POPULAR_MARKETS } from '../history.ts';
import { closedLoop, openLoop, type Script } from '../load.ts';
import { figure, ratio, type Line } from '../report.ts';
import { marketOrders, ORDER, reads as scripts } from '../scripts.ts';
import type { Stage } from '../stage.ts';
import { BUSY } from './orders.ts';

/** Orders a second: a busy day, and most of what two cores can take. */
const PACES = [100, 500];

export async function reads(stage: Stage): Promise<Line[]> {
  const site = await stage.site('young');
  const baselines = await stage.baselines(site);
  const { url } = site.server;

  async function atPace(rate: number): Promise<Line[]> {
    const served: number[] = [];
    const duringTrading = (script: Script) => async (): Promise<Figures> => {
      const pace = { rate, seconds: BUSY.seconds };
      const [trades, timings] = await Promise.all([
        openLoop(url, pace, marketOrders(site, POPULAR_MARKETS)),
        closedLoop([url], BUSY, script),
      ]);
      served.push(trades.of(ORDER).rate);
      return timings.of();
    };
    const { empty, trending, market } = await interleaved({
      empty: async () => (await closedLoop([baselines.url], BUSY, scripts.empty())).of(),
      trending: duringTrading(scripts.trending()),
      market: duringTrading(scripts.market(site)),
    });
    const line = (work: string, figures: Figures): Line =>
      ratio(`${work}, during ${rate} orders/s`, [figures.rate, '/s'], ['empty route', empty.rate], {
        atLeast: 0.3,
      });
    return [
      line('Trending', trending),
      line('One market', market),
      figure('The orders served meanwhile', [median(served), '/s']),
    ];
  }

  const lines: Line[] = [];
  for (const rate of PACES) lines.push(...(await atPace(rate)));
  await baselines.stop();
  return lines;
}
