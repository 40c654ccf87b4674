// Quotes both sides of one market until Ctrl-C. It shows the client at work, and is no strategy:
// anyone who knows more than the pool's price will take its money.
//
//   npm run maker                                 a new practice account, on the local Hunch
//   HUNCH_URL=… HUNCH_KEY=… npm run maker -- ID   your own account, in the market ID
import { setTimeout as sleep } from 'node:timers/promises';
import {
  ApiError,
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
  type OrderView,
} from 'hunch/client';
import { startReport } from './maker-report.ts';

/** How far from the pool's price each order rests. */
const DISTANCES = [CENT, 2n * CENT, 3n * CENT];
const SHARES_PER_ORDER = '10';
/** The orders of this many outcomes fit one batch. */
const MAX_OUTCOMES = 16;
/** With this many more shares of one side than of the other, it stops bidding for that side. */
const MAX_IMBALANCE = 200n * ONE;
const DEAD_MAN_SECONDS = 15;
const RENEW_EVERY_MS = 5_000;
/** Fills that come this fast suggest that somebody knows more. */
const BREAKER = { amount: '100', seconds: 10 };
/** How many of its pauses it stays out for after that. */
const PAUSES_AFTER_A_TRIP = 40;

interface Bid {
  /** Names its place in the ladder, which one order keeps as the price moves. */
  rung: string;
  outcome: string;
  position: 'yes' | 'no';
  limitPrice: string;
}

/**
 * A bid for No at 48¢ is an offer of Yes at 52¢, so two bids make a market and need no shares.
 * When both fill, Hunch turns the pair into a dollar, and what it cost less is the profit.
 */
function bidsAround(outcome: string, yesPrice: Micros, imbalance: Micros): Bid[] {
  const sides = [
    { position: 'yes', price: yesPrice, surplus: imbalance },
    { position: 'no', price: ONE - yesPrice, surplus: -imbalance },
  ] as const;
  return sides
    .filter(({ surplus }) => surplus < MAX_IMBALANCE)
    .flatMap(({ position, price }) =>
      DISTANCES.map((distance) => price - (price % TICK) - distance)
        .filter((limit) => limit > 0n)
        .map((limit, index) => ({
          rung: `${outcome}/${position}/${index}`,
          outcome,
          position,
          limitPrice: toDecimal(limit),
        })),
    );
}

export class MarketMaker {
  book?: LocalBook;
  fills?: FillLog;
  /** By outcome: the shares of Yes that this run has bought, less those of No. */
  private readonly imbalances = new Map<string, Micros>();
  /** By rung. */
  private readonly resting = new Map<string, OrderView>();

  constructor(
    private readonly hunch: HunchClient,
    private readonly marketId: string,
    private readonly log: (line: string) => void = console.log,
  ) {}

  /** Looks at the price every `pauseMs`, until it is told to stop or the market closes. */
  async run(stop: AbortSignal, pauseMs = 250): Promise<void> {
    const { hunch, marketId } = this;
    this.book = await hunch.followBook(marketId);
    const fills = (this.fills = await hunch.followFills({ onFill: (fill) => this.count(fill) }));
    await hunch.call('PUT /api/breaker', BREAKER);
    let [quoted, redeemedUpTo, renewedAt] = ['', fills.lastId, 0];

    while (!stop.aborted) {
      if (Date.now() - renewedAt >= RENEW_EVERY_MS) {
        renewedAt = Date.now();
        // If this program dies or is cut off, Hunch cancels every order of the account.
        await hunch.call('PUT /api/dead-man', { seconds: DEAD_MAN_SECONDS });
        if (redeemedUpTo !== fills.lastId) await this.freeCash();
        redeemedUpTo = fills.lastId;
      }
      const bids = this.wantedBids();
      // Anew after a fill, and after a renewal in case that came too late.
      const wanted = JSON.stringify([bids, fills.lastId, renewedAt]);
      const refusals = wanted === quoted ? [] : await this.quote(bids);
      if (refusals.includes('market_closed')) break;
      const hasTripped = refusals.includes('breaker_tripped');
      quoted = hasTripped || refusals.includes('order_ended') ? '' : wanted;

      const pause = hasTripped ? pauseMs * PAUSES_AFTER_A_TRIP : pauseMs;
      await sleep(pause, undefined, { signal: stop }).catch(() => undefined);
      if (hasTripped) await hunch.call('PUT /api/breaker', BREAKER);
    }

    await this.quote([]);
    await hunch.call('DELETE /api/breaker');
    await hunch.call('DELETE /api/dead-man');
    await fills.catchUp();
    await this.freeCash();
  }

  /** With no current book it does not know the price, and so takes its bids away. */
  private wantedBids(): Bid[] {
    if (!this.book?.isCurrent) return [];
    const { outcomes } = this.book;
    // Two outcomes share one book.
    return outcomes
      .slice(0, outcomes.length === 2 ? 1 : MAX_OUTCOMES)
      .flatMap(({ outcomeId, price }) =>
        bidsAround(outcomeId, fromDecimal(price), this.imbalances.get(outcomeId) ?? 0n),
      );
  }

  private count({ marketId, outcomeId, side, position, shares, price, role }: FillView): void {
    if (marketId !== this.marketId || side !== 'buy') return;
    const bought = position === 'yes' ? fromDecimal(shares) : -fromDecimal(shares);
    const imbalance = (this.imbalances.get(outcomeId) ?? 0n) + bought;
    this.imbalances.set(outcomeId, imbalance);
    this.log(
      `Bought ${shares} ${position} at ${price} as ${role}; imbalance ${toDecimal(imbalance)}`,
    );
  }

  /** No on several outcomes, or Yes on all, is partly cash that it can bid with again. */
  private async freeCash(): Promise<void> {
    const request = { id: crypto.randomUUID(), marketId: this.marketId };
    try {
      const { amount } = await this.hunch.call('POST /api/markets/:marketId/redemption', request);
      if (amount !== '0') this.log(`Freed $${amount} from offsetting shares`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.log(`Refused: ${error.message}`);
    }
  }

  /** An order whose price stays keeps its place in the queue, and the answer says if it has ended. */
  private itemFor({ rung, ...bid }: Bid): BatchItem {
    const id = crypto.randomUUID();
    const order = this.resting.get(rung);
    if (order) return { action: 'amend', id, orderId: order.id, limitPrice: bid.limitPrice };
    const terms = { side: 'buy', shares: SHARES_PER_ORDER, timeInForce: 'post_only' } as const;
    return { action: 'place', id, marketId: this.marketId, ...terms, ...bid };
  }

  /** Gives the refusals' codes. What frees cash, and gets out of the way of other bids, goes first. */
  private async quote(bids: Bid[]): Promise<string[]> {
    const rises = ({ rung, limitPrice }: Bid): number =>
      Number(fromDecimal(limitPrice) > fromDecimal(this.resting.get(rung)?.limitPrice ?? '0'));
    const steps = [
      ...[...this.resting]
        .filter(([rung]) => !bids.some((bid) => bid.rung === rung))
        .map(([rung, { id }]) => ({ rung, item: { action: 'cancel', id } as const })),
      ...bids
        .toSorted((a, b) => rises(a) - rises(b))
        .map((bid) => ({ rung: bid.rung, item: this.itemFor(bid) })),
    ];
    const items = steps.map(({ item }) => item);
    const answers = await this.hunch.call('POST /api/orders/batch', { items });

    for (const [index, { rung }] of steps.entries()) {
      const answer = answers[index];
      if (answer?.ok && answer.order.status === 'open') this.resting.set(rung, answer.order);
      // Any other refusal leaves the order as it was.
      else if (answer?.ok || answer?.error.code === 'order_ended') this.resting.delete(rung);
    }
    const refusals = answers.flatMap((answer) => (answer.ok ? [] : answer.error));
    const surprise = refusals.find(({ code }) => code !== 'order_ended');
    if (surprise) this.log(`Refused: ${surprise.message}`);
    return refusals.map(({ code }) => code);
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
  const report = await startReport(hunch);
  await new MarketMaker(hunch, market.id).run(stop.signal).finally(() => hunch.close());
  console.log('Stopped, with its orders cancelled.');
  console.log(await report());
}

if (process.argv[1] === import.meta.filename) {
  await main().catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  });
}
