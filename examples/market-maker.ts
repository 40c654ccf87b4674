// Quotes both sides of one market until Ctrl-C. It shows the client at work, and is no strategy:
// anyone who knows more than the pool's price will take its money.
//
//   npm run maker                                 a new practice account, on the local Hunch
//   HUNCH_URL=… HUNCH_KEY=… npm run maker -- ID   your own account, in the market ID
import {
  CENT,
  fromDecimal,
  HunchClient,
  ONE,
  openPracticeAccount,
  TICK,
  toDecimal,
  type BatchItem,
  type FillLog,
  type FillView,
  type LocalBook,
  type Micros,
} from 'hunch/client';

/** How far from the pool's price each order rests. */
const DISTANCES = [CENT, 2n * CENT, 3n * CENT];
const SHARES_PER_ORDER = 10n * ONE;
/** With this many more shares of one side than of the other, it stops bidding for that side. */
const MAX_IMBALANCE = 200n * ONE;
const DEAD_MAN_SECONDS = 15;
const RENEW_EVERY_MS = 5_000;

interface Bid {
  position: 'yes' | 'no';
  limitPrice: string;
}

/**
 * A bid for No at 48¢ is an offer of Yes at 52¢, so two bids make a market and need no shares.
 * When both fill, Hunch turns the pair into a dollar, and what it cost less is the profit.
 */
function bidsAround(yesPrice: Micros, imbalance: Micros): Bid[] {
  const sides = [
    { position: 'yes', price: yesPrice, surplus: imbalance },
    { position: 'no', price: ONE - yesPrice, surplus: -imbalance },
  ] as const;
  return sides
    .filter(({ surplus }) => surplus < MAX_IMBALANCE)
    .flatMap(({ position, price }) =>
      DISTANCES.map((distance) => price - (price % TICK) - distance)
        .filter((limit) => limit > 0n)
        .map((limit) => ({ position, limitPrice: toDecimal(limit) })),
    );
}

export class MarketMaker {
  book?: LocalBook;
  fills?: FillLog;
  /** The shares of Yes that this run has bought, less those of No. */
  private imbalance = 0n;
  private orderIds: string[] = [];

  constructor(
    private readonly hunch: HunchClient,
    private readonly marketId: string,
    private readonly log: (line: string) => void = console.log,
  ) {}

  /** Looks at the price every `pauseMs`, until it is told to stop or the market closes. */
  async run(stop: AbortSignal, pauseMs = 250): Promise<void> {
    const { hunch, marketId } = this;
    const book = (this.book = await hunch.followBook(marketId));
    const fills = (this.fills = await hunch.followFills({ onFill: (fill) => this.count(fill) }));
    let quoted = '';
    let renewedAt = 0;

    while (!stop.aborted) {
      if (Date.now() - renewedAt >= RENEW_EVERY_MS) {
        renewedAt = Date.now();
        // If this program dies or is cut off, Hunch cancels every order of the account.
        await hunch.call('PUT /api/dead-man', { seconds: DEAD_MAN_SECONDS });
      }
      // With no current book it does not know the price, and so takes its bids away.
      const price = book.isCurrent && book.outcomes[0]?.price;
      const bids = price ? bidsAround(fromDecimal(price), this.imbalance) : [];
      // Anew after a fill, and after a renewal in case that came too late.
      const wanted = JSON.stringify([bids, fills.lastId, renewedAt]);
      if (wanted !== quoted && (await this.replaceOrders(bids)) === 'closed') break;
      quoted = wanted;
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }

    await this.replaceOrders([]);
    await hunch.call('DELETE /api/dead-man');
    await fills.catchUp();
  }

  private get outcomeId(): string {
    return this.book?.outcomes[0]?.outcomeId ?? '';
  }

  private count({ outcomeId, side, position, shares, price }: FillView): void {
    if (outcomeId !== this.outcomeId || side !== 'buy') return;
    this.imbalance += position === 'yes' ? fromDecimal(shares) : -fromDecimal(shares);
    this.log(`Bought ${shares} ${position} at ${price}; imbalance ${toDecimal(this.imbalance)}`);
  }

  /** In one call, with the cancels first so that their cash is free for the new orders. */
  private async replaceOrders(bids: Bid[]): Promise<'open' | 'closed'> {
    const cancels = this.orderIds.map((id): BatchItem => ({ action: 'cancel', id }));
    const places = bids.map((bid): BatchItem => ({
      action: 'place',
      id: crypto.randomUUID(),
      marketId: this.marketId,
      outcome: this.outcomeId,
      side: 'buy',
      shares: toDecimal(SHARES_PER_ORDER),
      timeInForce: 'post_only',
      ...bid,
    }));
    const items = [...cancels, ...places];
    const answers = await this.hunch.call('POST /api/orders/batch', { items });

    this.orderIds = [];
    for (const answer of answers) {
      if (answer.ok && answer.order.status === 'open') this.orderIds.push(answer.order.id);
    }
    const refusal = answers.find((answer) => !answer.ok)?.error;
    if (refusal) this.log(`Refused: ${refusal.message}`);
    return refusal?.code === 'market_closed' ? 'closed' : 'open';
  }
}

async function practiceKey(url: string): Promise<string> {
  const { key, email, password } = await openPracticeAccount(url);
  console.log(`Opened a practice account: sign in as ${email} with ${password}`);
  return key;
}

async function main(): Promise<void> {
  const url = process.env.HUNCH_URL ?? 'http://127.0.0.1:3000';
  const hunch = new HunchClient({ url, key: process.env.HUNCH_KEY ?? (await practiceKey(url)) });
  const [marketId] = process.argv.slice(2);
  const [market] = marketId
    ? [await hunch.call('GET /api/markets/:marketId', { marketId })]
    : await hunch.call('GET /api/markets', { status: 'active', sort: 'trending', limit: 1 });
  if (!market) throw new Error('No market is open.');

  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort());
  console.log(`Quoting "${market.title}" at ${new URL(`/market/${market.id}`, url).href}`);
  await new MarketMaker(hunch, market.id).run(stop.signal).finally(() => hunch.close());
  console.log('Stopped, with its orders cancelled.');
}

if (process.argv[1] === import.meta.filename) {
  await main().catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  });
}
