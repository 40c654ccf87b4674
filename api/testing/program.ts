import { onTestFinished } from 'vitest';
import { HunchClient, type HunchOptions, type LocalBook } from '../client/index.ts';
import type { MarketView } from '../shared/views.ts';
import type { Agent } from './agent.ts';
import type { Trader } from './trader.ts';

export async function tradeKey(trader: Trader): Promise<string> {
  return (await trader.call('POST /api/keys', { name: 'A program', scope: 'trade' })).key;
}

/** A client that reconnects at once, until the end of the test. */
export function testClient(options: HunchOptions): HunchClient {
  const client = new HunchClient({ reconnectMs: 20, ...options });
  onTestFinished(() => client.close());
  return client;
}

/** What a local book should be, as read from the server over HTTP. */
export async function serversBook(agent: Agent, market: MarketView): Promise<LocalBook> {
  const marketId = market.id;
  const books = await Promise.all(
    market.outcomes.map(({ id }) =>
      agent.call('GET /api/markets/:marketId/book', { marketId, outcome: id }),
    ),
  );
  const outcomes = books.map(({ seq, pool, ...book }) => ({ ...book, price: pool.price }));
  return { marketId, isCurrent: true, seq: books[0]!.seq, outcomes };
}
