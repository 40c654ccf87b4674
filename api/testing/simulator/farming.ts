// Rewards: honest makers earn them, and one person's three accounts try to farm them.
import { markets, type ExchangeCommand } from '../../exchange/index.ts';
import { setFeeRate } from '../../features/fees/rate.ts';
import { fundHouse } from '../../features/feeds/scores/house.ts';
import { createMarket, type NewMarket } from '../../features/markets/index.ts';
import { setDailyReward } from '../../features/rewards/makers/budgets.ts';
import { setReferralShare } from '../../features/rewards/referrals/commands.ts';
import { placeOrder, type NewOrder } from '../../features/trading/index.ts';
import { derivedId } from '../../platform/ids.ts';
import { at } from '../../shared/invariant.ts';
import { MAX_REFERRAL_SHARE } from '../../shared/markets/rewards.ts';
import { CENT, ONE, TICK, type Micros } from '../../shared/money.ts';
import { byOperator } from './governing.ts';
import { DAILY_REWARD, LIMITS } from './reward-jobs.ts';
import type { Action, Trader, World } from './world.ts';

const FARM_MS = 8_000;

function send(world: World, kind: string, command: ExchangeCommand<unknown>): void {
  world.client.send({ kind, handle: ({ ledger }) => ledger.submit(command) });
}

function govern(world: World, kind: string, command: ExchangeCommand<null>): void {
  world.client.send({ kind, handle: byOperator(world, command) });
}

function buy(world: World, { id }: Trader, marketId: string, terms: Partial<NewOrder>): void {
  const order = {
    id: world.newId(),
    marketId,
    outcome: 'o0',
    position: 'yes',
    side: 'buy',
  } as const;
  send(world, 'order for rewards', placeOrder(id, { ...order, ...terms }));
}

function restNear(world: World, trader: Trader, marketId: string, position: 'yes' | 'no'): void {
  const { chance } = world.scene;
  const yes = world.tables.get(markets, marketId)?.prices[0] ?? ONE / 2n;
  const price: Micros = position === 'yes' ? yes : ONE - yes;
  const limitPrice = price - (price % TICK) - TICK * BigInt(chance.between(1, 25));
  const shares = chance.amount(ONE, 200n * ONE);
  if (limitPrice > 0n) buy(world, trader, marketId, { position, limitPrice, shares });
}

/** The house lives on its fees and on gifts, so it is often short. */
export const makeForRewards: Action = (world, trader) => {
  const { chance } = world.scene;
  const market = world.someMarket();
  if (!market) return;
  const dailyReward = chance.of(0.9) ? DAILY_REWARD : 0n;
  govern(world, 'daily reward', setDailyReward(market._id, dailyReward, LIMITS));
  if (chance.of(0.5)) {
    send(world, 'gift to the house', fundHouse(trader.id, world.newId(), chance.amount(CENT, ONE)));
  }
  restNear(world, trader, market._id, 'yes');
  restNear(world, trader, market._id, 'no');
};

/** No account rests both sides, so none gives what rewards pay for. */
async function washTrade(world: World, marketId: string, ring: Trader[]): Promise<void> {
  const { chance, clock } = world.scene;
  const endsAt = world.scene.now + FARM_MS;
  while (!world.tables.get(markets, marketId) && world.scene.now < endsAt) await clock.sleep(50);
  govern(world, 'daily reward', setDailyReward(marketId, DAILY_REWARD, LIMITS));
  while (world.scene.now < endsAt) {
    restNear(world, at(ring, 1), marketId, 'yes');
    restNear(world, at(ring, 2), marketId, 'no');
    const position = chance.pick(['yes', 'no'] as const);
    buy(world, chance.pick(ring), marketId, { position, amount: chance.amount(CENT, 60n * ONE) });
    await clock.sleep(chance.below(3_000));
  }
}

/** Nobody else trades there, so whatever the three end up with came from the house. */
export const farm: Action = (world, creator) => {
  const { chance, now } = world.scene;
  const first = world.traders.indexOf(creator);
  const ring = [0, 1, 2].map((step) => at(world.traders, (first + step) % world.traders.length));
  const market: NewMarket = {
    id: world.newId(),
    title: 'Farmed',
    description: '',
    rules: '',
    category: 'economics',
    endDate: new Date(now + FARM_MS),
    liquidity: chance.amount(10n * ONE, 200n * ONE),
    outcomes: [{ name: 'o0' }, { name: 'o1' }],
  };
  const marketId = derivedId('market', creator.id, market.id);
  world.farms.add(marketId);
  govern(world, 'fee rate', setFeeRate(chance.pick([0n, 2n, 10n]) * CENT));
  govern(world, 'referral share', setReferralShare(MAX_REFERRAL_SHARE));
  send(world, 'farmed market', createMarket(creator.id, market));
  world.scene.follow(washTrade(world, marketId, ring));
};
