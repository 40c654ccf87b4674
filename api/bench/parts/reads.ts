import { byTurns, type Figures } from '../figures.ts';
import { POPULAR_MARKETS } from '../history.ts';
import { closedLoop, openLoop, type Script } from '../load.ts';
import { ratio, type Line } from '../report.ts';
import { marketOrders, reads as scripts } from '../scripts.ts';
import type { Stage } from '../stage.ts';
import { BUSY } from './orders.ts';

const TRADING = { rate: 500, seconds: BUSY.seconds };

export async function reads(stage: Stage): Promise<Line[]> {
  const site = await stage.site('young');
  const baselines = await stage.baselines(site);
  const { url } = site.server;

  const duringTrading = (script: Script) => async (): Promise<Figures> => {
    const trading = openLoop(url, TRADING, marketOrders(site, POPULAR_MARKETS));
    const [timings] = await Promise.all([closedLoop([url], BUSY, script), trading]);
    return timings.of();
  };
  const { empty, trending, market } = await byTurns({
    empty: async () => (await closedLoop([baselines.url], BUSY, scripts.empty())).of(),
    trending: duringTrading(scripts.trending()),
    market: duringTrading(scripts.market(site)),
  });
  await baselines.stop();

  const line = (work: string, { rate }: Figures): Line =>
    ratio(`${work}, during 500 orders/s`, [rate, '/s'], ['empty route', empty.rate], {
      atLeast: 0.3,
    });
  return [line('Trending', trending), line('One market', market)];
}
