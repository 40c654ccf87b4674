// Fees are set, providers come and go, and outcomes are added.
import { creatorOf, markets, provisionsOf } from '../../exchange/index.ts';
import { setFeeRate } from '../../features/fees/rate.ts';
import { addLiquidity, withdrawLiquidity } from '../../features/liquidity/commands.ts';
import { addOutcome } from '../../features/markets/new-outcomes.ts';
import { at } from '../../shared/invariant.ts';
import { MAX_FEE_RATE, MIN_LIQUIDITY } from '../../shared/limits.ts';
import { ONE } from '../../shared/money.ts';
import { byOperator } from './governing.ts';
import type { Action } from './world.ts';

export const NOTICE_MS = 3_000;

export const changeFees: Action = (world) => {
  const rate = world.scene.chance.pick([0n, 20_000n, 70_000n, MAX_FEE_RATE]);
  world.client.send({ kind: 'fee rate', handle: byOperator(world, setFeeRate(rate)) });
};

export const provide: Action = (world, trader) => {
  const market = world.someMarket();
  if (!market) return;
  const amount = world.scene.chance.amount(MIN_LIQUIDITY, 1_000n * ONE);
  const input = { id: world.newId(), marketId: market._id, amount, prices: market.prices };
  world.client.send({
    kind: 'provision',
    id: input.id,
    handle: ({ ledger }) => ledger.submit(addLiquidity(trader.id, input)),
  });
};

export const withdraw: Action = (world) => {
  const { chance } = world.scene;
  const market = world.someMarket();
  const provision = market && chance.pickIfAny(provisionsOf(market).slice(1));
  if (!provision) return;
  const fraction = chance.of(0.5) ? ONE : chance.amount(ONE / 100n, ONE);
  const input = { id: world.newId(), marketId: market._id, fraction };
  const command = withdrawLiquidity(provision.providerId, input, chance.pick([0, NOTICE_MS]));
  world.client.send({
    kind: 'notice of exit',
    id: input.id,
    handle: ({ ledger }) => ledger.submit(command),
  });
};

export const split: Action = (world) => {
  const { chance } = world.scene;
  const market = chance.pickIfAny(
    world.tables
      .all(markets)
      .filter(({ status, otherOutcome }) => status === 'active' && otherOutcome),
  );
  if (market?.otherOutcome === undefined) return;
  const id = world.newId();
  const probability = (at(market.prices, market.otherOutcome) * BigInt(chance.between(1, 9))) / 10n;
  const input = { id, marketId: market._id, name: `late ${id}`, probability };
  const command = chance.of(0.7)
    ? addOutcome('operator', 'operator', input)
    : addOutcome(creatorOf(market), 'creator', input);
  world.client.send({ kind: 'new outcome', id, handle: ({ ledger }) => ledger.submit(command) });
};
