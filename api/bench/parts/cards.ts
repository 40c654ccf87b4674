import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { at } from '../../shared/invariant.ts';
import { marketCardUrl } from '../../shared/sharing.ts';
import { interleaved, type Figures } from '../figures.ts';
import { POPULAR_MARKETS } from '../history.ts';
import { ratio, type Line } from '../report.ts';
import { marketOrders } from '../scripts.ts';
import type { Stage } from '../stage.ts';
import { orderRun } from './orders.ts';

const LOAD = { clients: 8, seconds: 3 };
const CRAWLERS = 4;

/** Orders while the queue of share cards is never empty, against orders alone. */
export async function cards(stage: Stage): Promise<Line[]> {
  const site = await stage.site('young');
  const { url } = site.server;
  const run = orderRun([url], marketOrders(site, 1), LOAD);
  let asked = 0;

  // A card names its host, so with a new one each time none comes from the cache.
  async function fetchCard(): Promise<void> {
    asked += 1;
    const path = marketCardUrl(at(site.marketIds, asked % POPULAR_MARKETS));
    const request = get(url + path, { headers: { Host: `venue-${asked}.example` } });
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    await once(response.resume(), 'end');
    if (response.statusCode !== 200) throw new Error(`${path} was refused`);
  }

  async function runWhileDrawing(): Promise<Figures> {
    const over = new AbortController();
    const crawlers = Array.from({ length: CRAWLERS }, async () => {
      while (!over.signal.aborted) await fetchCard();
    });
    const [figures] = await Promise.all([run().finally(() => over.abort()), ...crawlers]);
    return figures;
  }

  await fetchCard();
  const { alone, drawing } = await interleaved({ alone: run, drawing: runWhileDrawing });
  return [
    ratio('Orders while cards are drawn', [drawing.rate, '/s'], ['no cards', alone.rate], {
      atLeast: 0.8,
    }),
    ratio('Their p99', [drawing.p99, 'ms'], ['no cards', alone.p99], { atMost: 1.5 }),
  ];
}
