import { randomUUID } from 'node:crypto';
import type { KeyScope } from '../shared/accounts/keys.ts';
import type { Input } from '../shared/client/http.ts';
import { depositMemo } from '../shared/custody/clusters.ts';
import { fromDecimal, toDecimal, type Micros } from '../shared/money.ts';
import type { MarketView, OrderView, UserView } from '../shared/views.ts';
import { Agent } from './agent.ts';
import { TestWallet } from './wallet.ts';

export const PASSWORD = 'correct horse battery';

export const usd = (dollars: number | string): Micros => fromDecimal(String(dollars));

type OrderFields = Partial<Input<'POST /api/orders'>>;
export type MarketFields = Partial<Input<'POST /api/markets'>>;

/** A wallet with practice USDC and SOL from the faucet. */
export async function fundedWallet(server: { url: string }, amount = usd(1000)) {
  const { call } = new Agent(server);
  const { usdcMint } = await call('GET /api/solana/config');
  const wallet = new TestWallet(`${server.url}/api/solana/rpc`, usdcMint);
  await call('POST /api/practice/faucet', {
    walletAddress: wallet.address,
    amount: toDecimal(amount),
  });
  return wallet;
}

/** A signed-in account. It does everything through HTTP, so it works against any running Hunch. */
export class Trader extends Agent {
  user!: UserView;

  static async signUp(server: { url: string }, { cash = 0n, email = '' } = {}): Promise<Trader> {
    const trader = new Trader(server);
    trader.user = await trader.call('POST /api/auth/signup', {
      email: email || `${randomUUID()}@example.com`,
      password: PASSWORD,
    });
    if (cash > 0n) await trader.deposit(cash);
    return trader;
  }

  /** The same session, calling another instance. */
  via(server: { url: string }): Trader {
    const twin = new Trader(server);
    twin.user = this.user;
    for (const [name, value] of this.cookies) twin.cookies.set(name, value);
    Object.assign(twin.headers, this.headers);
    return twin;
  }

  /** The same account as a program calls it: with an API key and no cookie. */
  usingKey(key: string): Trader {
    const program = this.via(this.server);
    program.cookies.clear();
    program.headers.Authorization = `Bearer ${key}`;
    return program;
  }

  async withKey(scope: KeyScope): Promise<Trader> {
    return this.usingKey((await this.call('POST /api/keys', { name: 'A program', scope })).key);
  }

  /** A real transfer to the deposit address with this account's memo, not yet reported. */
  async pay(wallet: TestWallet, amount: Micros): Promise<string> {
    const { cluster, platformDepositAddresses } = await this.call('GET /api/solana/config');
    const memo = depositMemo(this.user.depositReference, randomUUID());
    return wallet.transfer(platformDepositAddresses[cluster]!, amount, { memo });
  }

  async deposit(amount: Micros): Promise<void> {
    const txSignature = await this.pay(await fundedWallet(this.server, amount), amount);
    const answer = await this.call('POST /api/deposits', { txSignature });
    if ('status' in answer) throw new Error('The deposit is still pending');
  }

  async showPositions(publicProfile = true): Promise<this> {
    this.user = await this.call('PATCH /api/user', { publicProfile });
    return this;
  }

  async prove(wallet: TestWallet): Promise<void> {
    const walletAddress = wallet.address;
    const { message } = await this.call('POST /api/user/wallet/challenge', { walletAddress });
    const proof = { walletAddress, signature: wallet.signMessage(message), password: PASSWORD };
    this.user = await this.call('POST /api/user/wallet/proof', proof);
  }

  /** By default Yes/No at even odds, with $1,000 of liquidity, ending in 30 days. */
  createMarket(fields: MarketFields = {}): Promise<MarketView> {
    return this.call('POST /api/markets', {
      id: randomUUID(),
      title: 'Will it rain in Lisbon tomorrow?',
      description: 'Any measurable rain counts.',
      rules: 'Resolves by the gauge at the airport.',
      category: 'economics',
      endDate: new Date(Date.now() + 30 * 86_400_000).toISOString(),
      liquidity: '1000',
      outcomes: [{ name: 'YES' }, { name: 'NO' }],
      ...fields,
    });
  }

  /** Of the market's first outcome, unless the fields name another. */
  buy(market: MarketView, fields: OrderFields): Promise<OrderView> {
    const outcome = market.outcomes[0]!.id;
    const order = { id: randomUUID(), marketId: market.id, outcome, side: 'buy' as const };
    return this.call('POST /api/orders', { ...order, ...fields });
  }

  sell(market: MarketView, fields: OrderFields): Promise<OrderView> {
    return this.buy(market, { ...fields, side: 'sell' });
  }

  async funds(): Promise<{ cash: Micros; reserved: Micros }> {
    const { cash, reserved } = await this.call('GET /api/portfolio');
    return { cash: fromDecimal(cash), reserved: fromDecimal(reserved) };
  }

  async cash(): Promise<Micros> {
    return (await this.funds()).cash;
  }
}
