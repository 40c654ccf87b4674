import { interleaved } from '../figures.ts';
import { POPULAR_MARKETS } from '../history.ts';
import { ratio, type Line } from '../report.ts';
import { marketOrders } from '../scripts.ts';
import type { Stage } from '../stage.ts';
import { orderRun } from './orders.ts';

export async function writers(stage: Stage): Promise<Line[]> {
  const site = await stage.site('young');
  const [oneMarket, many] = [marketOrders(site, 1), marketOrders(site, POPULAR_MARKETS)];
  const first = [site.server.url];
  const one = await interleaved({
    busy: orderRun(first, oneMarket),
    spread: orderRun(first, many),
  });

  const sibling = await stage.sibling(site);
  const both = [...first, sibling.url];
  const two = await interleaved({ busy: orderRun(both, oneMarket), spread: orderRun(both, many) });
  await sibling.stop();

  return [
    ratio('Two processes, one market', [two.busy.rate, '/s'], ['one process', one.busy.rate]),
    ratio('Their p99', [two.busy.p99, 'ms'], ['one process', one.busy.p99]),
    ratio('Two processes, 100 markets', [two.spread.rate, '/s'], ['one process', one.spread.rate]),
  ];
}
