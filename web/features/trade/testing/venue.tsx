// A market that the real engine prices, behind the fake API, and each way to bet on it.
import { Suspense, type ReactNode } from 'react';
import { expect, vi } from 'vitest';
import type { Input } from '#shared/client/http';
import { accepted, isRefusal } from '#shared/errors';
import { averagePrice, fromDecimal, ONE, toDecimal } from '#shared/money';
import type { GameView, MarketView, OrderView, OwnLimitsView } from '#shared/views';
import {
  openMarket,
  placeOrder,
  quoteOrder,
  type OrderRequest,
} from '../../../../api/engine/index.ts';
import { MoneyDialogs } from '../../../app/MoneyDialogs.tsx';
import { connectWallet } from '../../../chain/connection.ts';
import { openDialog } from '../../../data/dialogs.ts';
import {
  aMarket,
  answer,
  aUser,
  fill,
  inDays,
  outcomesAt,
  refusal,
  renderUi,
  screen,
  setViewportWidth,
  toastText,
  waitFor,
  within,
} from '../../../testing/render.tsx';
import { TradeBar, TradePanel, useTicket } from '../index.ts';

export const PRESENTATIONS = ['panel', 'sheet', 'bet dialog', 'team dialog'] as const;
type Presentation = (typeof PRESENTATIONS)[number];

export const WALLET = '9xQeWvG816bUx9EPjHmaT23yvVM2ZWbrrpZb9PusVFin';
export const TREASURY = '4Nd1mBQtrMJVYVfKf2PJy9NZUZdTAsp7D4xWLs4gDB4T';
export const CONFIG = {
  cluster: 'localnet',
  usdcMint: '4zMMC9srt5Ri5X14GAgXhaHii3GnPAEERYPJgZJDncDU',
  platformDepositAddresses: { localnet: TREASURY },
} as const;

interface VenueOptions {
  cash?: number;
  /** Connects a wallet with this much. */
  usdc?: number;
  liquidity?: number;
  yesPrice?: string;
  feeRate?: string;
  limits?: Partial<OwnLimitsView>;
  config?: typeof CONFIG | (() => Promise<never>);
}

let marketCount = 0;

function serveMarket(options: VenueOptions) {
  const { cash = 0, liquidity = 1_000, yesPrice = '0.5', limits, config = CONFIG } = options;
  const { feeRate = '0' } = options;
  const feeTerms = { rate: fromDecimal(feeRate), houseId: 'house' };
  const id = `market-${++marketCount}`;
  const prices = [fromDecimal(yesPrice), ONE - fromDecimal(yesPrice)];
  const funds = BigInt(liquidity) * ONE;
  const opening = { id, providerId: 'house', closesAt: Infinity, liquidity: funds, prices };
  const { market } = accepted(openMarket({ ...opening, feeTerms }, funds));
  const view = aMarket({
    id,
    feeRate,
    liquidityParameter: toDecimal(market.core.liquidityParameter),
    outcomes: outcomesAt({ Yes: yesPrice, No: toDecimal(prices[1]!) }),
  });
  const account = { cash: fromDecimal(String(cash)), orders: new Map<string, OrderView>() };

  const buyOf = (terms: Partial<Input<'POST /api/orders'>>): OrderRequest => ({
    ...{ id: terms.id ?? '', accountId: 'trader', side: 'buy', position: 'yes' },
    ...{ limitPrice: null, timeInForce: 'ioc', expiresAt: null },
    outcome: terms.outcome === 'no' ? 1 : 0,
    size: { amount: fromDecimal(String(terms.amount)) },
    worstAveragePrice: terms.maxPrice ? fromDecimal(String(terms.maxPrice)) : null,
  });

  function place(terms: Input<'POST /api/orders'>): OrderView | Response {
    const earlier = account.orders.get(terms.id);
    if (earlier) return earlier;
    const placed = placeOrder(market, buyOf(terms), account.cash, 0);
    if (isRefusal(placed)) return refusal(placed.refused, placed.message);
    const { filledAmount, filledShares, fee = 0n } = placed.order;
    const order: OrderView = {
      ...{ id: terms.id, marketId: id, marketTitle: view.title, createdAt: inDays(0) },
      ...{ outcomeId: terms.outcome, outcomeName: 'Yes', side: 'buy', position: 'yes' },
      ...{ limitPrice: null, timeInForce: 'ioc', expiresAt: null, cancelReason: null },
      ...{ status: 'filled', remainingShares: '0' },
      filledShares: toDecimal(filledShares),
      filledAmount: toDecimal(filledAmount),
      fee: toDecimal(fee),
      averagePrice: toDecimal(averagePrice(filledAmount, filledShares)),
    };
    account.cash -= filledAmount;
    account.orders.set(order.id, order);
    return order;
  }

  answer({
    'GET /api/markets/:marketId': () => view,
    'GET /api/markets/:marketId/quote'(terms) {
      const quote = quoteOrder(market, buyOf(terms), 0);
      if (isRefusal(quote)) return refusal(quote.refused, quote.message);
      return {
        ...{ restingShares: '0', reserved: '0' },
        shares: toDecimal(quote.shares),
        amount: toDecimal(quote.amount),
        fee: toDecimal(quote.fee),
        averagePrice: toDecimal(averagePrice(quote.amount, quote.shares)),
        priceBefore: toDecimal(quote.priceBefore),
        priceAfter: toDecimal(quote.priceAfter),
      };
    },
    'POST /api/orders': place,
    'GET /api/portfolio': () => ({
      ...{ reserved: '0', positionsValue: '0', exitValue: '0', realizedPnl: '0' },
      ...{
        unrealizedPnl: '0',
        realizableValue: '0',
        poolsValue: '0',
        realizablePnl: '0',
        cash: toDecimal(account.cash),
      },
    }),
    'GET /api/user/limits': {
      depositLimits: [],
      depositRoom: null,
      withdrawOnly: '0',
      excludedUntil: null,
      ...limits,
    },
    'GET /api/solana/config': config,
  });

  const rivalBuys = (amount: string) =>
    accepted(
      placeOrder(market, { ...buyOf({ amount }), accountId: 'rival' }, fromDecimal(amount), 0),
    );
  return { view, account, place, rivalBuys };
}

export function serveGame(market: MarketView) {
  market.resolver = 'feed';
  const game: GameView = {
    ...{ id: 'game-1', sport: 'NFL', status: 'scheduled', gameTime: market.endDate },
    ...{ awayTeam: 'Yes', homeTeam: 'No', awayTeamAbbr: 'YES', homeTeamAbbr: 'NO' },
    ...{ awayRecord: null, homeRecord: null, awayScore: null, homeScore: null, period: null },
    ...{ awayTeamPrice: '0.5', homeTeamPrice: '0.5', timeKnown: true, voidAt: null, demo: false },
    ...{ detail: null, gameNumber: null, awayColors: null, homeColors: null, drawPrice: null },
    ...{ awayCrestUrl: null, homeCrestUrl: null, marketId: market.id, market },
  };
  answer({ 'GET /api/sports/games/:id': game });
  return { ...game, market };
}

async function connectPhantom(usdc: number, accountId: string): Promise<void> {
  const connect = () => Promise.resolve({ publicKey: WALLET });
  const solana = { isPhantom: true, connect, on: vi.fn(), removeListener: vi.fn() };
  vi.stubGlobal('phantom', { solana });
  answer({ 'GET /api/solana/usdc-balance/:walletAddress': { balance: String(usdc) } });
  await connectWallet('phantom', accountId);
}

function MarketPage({ market, isPhone }: { market: MarketView; isPhone: boolean }): ReactNode {
  const ticket = useTicket(market);
  return isPhone ? <TradeBar ticket={ticket} /> : <TradePanel ticket={ticket} />;
}

/** Signs a trader in, and opens a bet on Yes. */
export async function openBet(presentation: Presentation, options: VenueOptions = {}) {
  const venue = serveMarket(options);
  const { view } = venue;
  const isPhone = presentation === 'sheet';
  const isDialog = presentation.endsWith('dialog');
  if (presentation === 'team dialog') serveGame(view);
  if (isPhone) setViewportWidth(390);
  const as = aUser({ wallets: [{ address: WALLET, proven: true }] });
  const user = renderUi(
    <>
      <Suspense>{!isDialog && <MarketPage market={view} isPhone={isPhone} />}</Suspense>
      <MoneyDialogs />
    </>,
    { as, path: '/?outcome=yes' },
  );
  if (options.usdc !== undefined) await connectPhantom(options.usdc, as.id);
  if (isDialog) openDialog({ kind: 'bet', marketId: view.id, outcomeId: 'yes', position: 'yes' });

  const amount = await screen.findByLabelText<HTMLInputElement>('Amount');
  const form = amount.closest<HTMLElement>('[role="dialog"], section')!;
  await within(form).findByText(/^Cash \$/);
  const button = () => form.querySelector<HTMLButtonElement>('[type="submit"]')!;
  const isReady = () => !button().disabled && button().ariaDisabled !== 'true';
  return {
    ...venue,
    ...{ user, form, button, isReady },
    type: (text: string) => fill(user, amount, text),
    press: async (text: string) =>
      user.click(await screen.findByText(text, { selector: 'button' })),
    submit: async () => {
      await waitFor(() => expect(isReady()).toBe(true));
      await user.click(button());
    },
  };
}

export const seeIn = (element: HTMLElement, text: string | RegExp): Promise<void> =>
  waitFor(() => expect(element.textContent).toMatch(text));

export const seeToast = (text: string | RegExp): Promise<void> =>
  waitFor(() => expect(toastText()).toMatch(text));

export async function findDialog(title: string): Promise<HTMLElement> {
  return (await screen.findByText(title)).closest<HTMLElement>('[role="dialog"]')!;
}
