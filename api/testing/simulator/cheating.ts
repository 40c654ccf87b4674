// A creator with several accounts, who tries to be paid other traders' money.
import { markets, type ExchangeCommand, type MarketRow } from '../../exchange/index.ts';
import { createMarket, type NewMarket } from '../../features/markets/index.ts';
import { editAsCreator } from '../../features/markets/wording.ts';
import { acceptProposal } from '../../features/resolution/acceptances.ts';
import { proposeAsCreator } from '../../features/resolution/commands.ts';
import { setTrusted } from '../../features/resolution/trust.ts';
import { placeOrder, type NewOrder } from '../../features/trading/index.ts';
import { derivedId } from '../../platform/ids.ts';
import { MAX_MAKERS_PER_ORDER, MAX_OPEN_ORDERS_PER_MARKET } from '../../shared/limits.ts';
import { at } from '../../shared/invariant.ts';
import { CENT, ONE } from '../../shared/money.ts';
import { byOperator } from './governing.ts';
import { unlessRefused } from './stand-in-jobs.ts';
import type { Action, Trader, World } from './world.ts';

/** The fewest accounts that can rest more orders than one order may meet. */
const WALL_ACCOUNTS = Math.floor(MAX_MAKERS_PER_ORDER / MAX_OPEN_ORDERS_PER_MARKET) + 1;
const WALL_ORDERS = MAX_MAKERS_PER_ORDER + 200;
const ORDERS_AT_ONCE = 200;

interface Scheme {
  world: World;
  marketId: string;
  creator: Trader;
  accomplices: Trader[];
  victims: Trader[];
}

function send({ world }: Scheme, kind: string, command: ExchangeCommand<unknown>): void {
  world.client.send({ kind, handle: ({ ledger }) => ledger.submit(command) });
}

function buying({ world, marketId }: Scheme, outcome: string, size: Partial<NewOrder>): NewOrder {
  return { id: world.newId(), marketId, outcome, position: 'yes', side: 'buy', ...size };
}

function rowOf({ world, marketId }: Scheme): MarketRow | undefined {
  return world.tables.get(markets, marketId);
}

/** Rests the smallest orders that may rest, until a victim's order meets the cap on fills. */
function buildWall(scheme: Scheme): void {
  const { world, accomplices, victims } = scheme;
  const wall = Array.from({ length: WALL_ORDERS }, (_, index) => {
    const bid = buying(scheme, 'theirs', { shares: 4n * CENT, limitPrice: 25n * CENT });
    return placeOrder(at(accomplices, index % accomplices.length).id, bid);
  });
  const sweep = placeOrder(at(victims, 0).id, buying(scheme, 'true', { amount: 190n * ONE }));
  world.client.send({
    kind: 'wall of orders',
    async handle({ ledger }) {
      while (wall.length > 0) {
        const some = wall.slice(0, ORDERS_AT_ONCE);
        await Promise.all(some.map((order) => ledger.submit(order).catch(unlessRefused)));
        wall.splice(0, some.length);
      }
      const { cancelReason } = await ledger.submit(sweep);
      if (cancelReason === 'fill_limit') world.scene.count('orders that met the cap on fills');
    },
  });
}

function proposeFalsely(scheme: Scheme): void {
  const { world, marketId, creator } = scheme;
  const lie = { kind: 'winner' as const, payouts: [0n, ONE], evidence: 'Trust me' };
  const windowMs = world.scene.chance.below(3_000);
  send(scheme, 'false proposal', proposeAsCreator(marketId, creator.id, lie, windowMs));
}

function acceptAmongThemselves(scheme: Scheme): void {
  const { marketId, creator, accomplices } = scheme;
  const proposalId = rowOf(scheme)?.proposal?.id ?? '';
  for (const { id: accountId } of [creator, ...accomplices]) {
    send(scheme, 'acceptance', acceptProposal({ marketId, proposalId, accountId }));
  }
}

async function run(scheme: Scheme, endsAt: number, hasWall: boolean): Promise<void> {
  const { world, marketId, creator, accomplices, victims } = scheme;
  const { chance, clock } = world.scene;
  while (!rowOf(scheme) && world.scene.now < endsAt) await clock.sleep(50);
  if (hasWall) {
    buildWall(scheme);
    return;
  }

  // The wording changes while the victims' orders, which name the old, are on their way.
  if (chance.of(0.3)) {
    send(scheme, 'amendment', editAsCreator(creator.id, { marketId, title: 'The opposite' }));
  }
  for (const { id } of victims) {
    const order = buying(scheme, 'true', { amount: chance.amount(CENT, 50n * ONE) });
    send(scheme, 'bait', placeOrder(id, { ...order, marketVersion: 1 }));
  }
  // Operators are sometimes fooled.
  if (chance.of(0.3)) {
    const mark = setTrusted('operator', { accountId: creator.id, reason: 'Simulated' }, true);
    world.client.send({ kind: 'trust mark', handle: byOperator(world, mark) });
  }
  await clock.sleep(500);
  // Their holdings on the losing side give the accomplices something to accept.
  for (const { id } of [creator, ...accomplices]) {
    const outcome = id === creator.id || chance.of(0.6) ? 'theirs' : 'true';
    const amount = id === creator.id ? 150n * ONE : chance.amount(CENT, 20n * ONE);
    send(scheme, 'push', placeOrder(id, buying(scheme, outcome, { amount })));
  }

  await clock.sleep(Math.max(0, endsAt - world.scene.now + chance.between(-1_000, 2_000)));
  proposeFalsely(scheme);
  await clock.sleep(chance.below(1_500));
  acceptAmongThemselves(scheme);
}

function cheat(world: World, creator: Trader, wallChance: number): void {
  const { chance, now } = world.scene;
  const others = world.traders.filter((trader) => trader !== creator);
  const hasWall = others.length > WALL_ACCOUNTS && chance.of(wallChance);
  const accomplices = others.splice(0, hasWall ? WALL_ACCOUNTS : Math.min(2, others.length - 1));
  const endsAt = now + (hasWall ? 20_000 : chance.between(3_000, 8_000));
  const market: NewMarket = {
    id: world.newId(),
    title: 'Rigged',
    description: '',
    rules: '',
    category: 'economics',
    endDate: new Date(endsAt),
    liquidity: 20n * ONE,
    outcomes: [{ name: 'true' }, { name: 'theirs' }],
  };
  const marketId = derivedId('market', creator.id, market.id);
  const scheme = { world, marketId, creator, accomplices, victims: others.slice(0, 3) };
  send(scheme, 'rigged market', createMarket(creator.id, market));
  world.scene.follow(run(scheme, endsAt, hasWall));
}

/** A wall is thousands of orders, so most worlds can afford few. */
export function cheating(wallChance: number): Action {
  return (world, creator) => cheat(world, creator, wallChance);
}
