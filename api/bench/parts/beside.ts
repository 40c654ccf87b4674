import { interleaved } from '../figures.ts';
import { ratio, type Line } from '../report.ts';
import { marketOrders, mixedOrders } from '../scripts.ts';
import type { Stage } from '../stage.ts';
import { orderRun } from './orders.ts';

const ROUNDS = 7;

/** This checkout against another that has been built, such as the last release. */
export async function beside(stage: Stage, checkout: string): Promise<Line[]> {
  const [site, other] = [await stage.site('young'), await stage.siteOf(checkout)];
  const { busy, otherBusy, mixed, otherMixed } = await interleaved(
    {
      busy: orderRun([site.server.url], marketOrders(site, 1)),
      otherBusy: orderRun([other.server.url], marketOrders(other, 1)),
      mixed: orderRun([site.server.url], mixedOrders(site)),
      otherMixed: orderRun([other.server.url], mixedOrders(other)),
    },
    ROUNDS,
  );
  await other.server.stop();

  const target = { atLeast: 0.9 };
  return [
    ratio('Orders on one market', [busy.rate, '/s'], ['the other', otherBusy.rate], target),
    ratio(
      'With limit orders and cancels',
      [mixed.rate, '/s'],
      ['the other', otherMixed.rate],
      target,
    ),
  ];
}
