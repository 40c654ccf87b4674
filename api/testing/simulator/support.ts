// Operators credit traders against the day's limit, and accounts close while credits race them.
import { abandonClosing, beginClosing, controls } from '../../features/controls/index.ts';
import { fundHouse } from '../../features/feeds/scores/house.ts';
import { payCredit } from '../../features/house/credits.ts';
import { finishClosing } from '../../features/personal-data/closing.ts';
import { transactions } from '../../ledger/index.ts';
import { groupBy } from '../../shared/group-by.ts';
import { CENT, ONE, sum, toDecimal, type Micros } from '../../shared/money.ts';
import { startOfUtcDay } from '../../shared/time.ts';
import { LIMITS } from './reward-jobs.ts';
import type { Action, World } from './world.ts';

function sendCredit(world: World, operatorId: string, accountId: string, amount: Micros): void {
  const [fundingId, id] = [world.newId(), world.newId()];
  world.client.send({
    kind: 'credit',
    id,
    async handle({ ledger }) {
      await ledger.submit(fundHouse(operatorId, fundingId, amount));
      return ledger.submit(
        payCredit(operatorId, { id, accountId, amount, reason: 'Ours.' }, LIMITS),
      );
    },
  });
}

export const credit: Action = (world, operator) => {
  const { chance } = world.scene;
  sendCredit(world, operator.id, chance.pick(world.traders).id, chance.pick([CENT, ONE, 5n * ONE]));
};

/** The account is new, so it holds nothing but what the credits bring. */
export const closeAccount: Action = (world, operator) => {
  const { chance, clock } = world.scene;
  const accountId = `leaver-${world.newId()}`;
  sendCredit(world, operator.id, accountId, chance.pick([30n * CENT, 30n * CENT, ONE]));
  clock.after(chance.below(1_000), () => {
    sendCredit(world, operator.id, accountId, 30n * CENT);
    world.client.send({
      kind: 'closing',
      async handle({ ledger }) {
        const attempt = world.newId();
        await ledger.submit(beginClosing(accountId, attempt));
        await ledger
          .submit(finishClosing(accountId, attempt, ONE))
          .finally(() => ledger.submit(abandonClosing(accountId, attempt)));
        return null;
      },
    });
  });
};

export function* checkSupport({ tables, scene }: World): Generator<string> {
  const received = tables.all(transactions).filter(({ cashChange }) => cashChange > 0n);
  const credits = received.filter(({ type }) => type === 'credit');
  for (const lines of groupBy(credits, ({ createdAt }) => startOfUtcDay(createdAt)).values()) {
    const total = sum(lines.map(({ amount }) => amount));
    if (total > LIMITS.credits) yield `One day's credits came to ${toDecimal(total)}.`;
  }
  if (received.some(({ type }) => type === 'forfeit')) scene.count('closing: with a forfeit');
  for (const { _id } of tables.all(controls).filter(({ closedAt }) => closedAt !== undefined)) {
    if (tables.balance(`cash:${_id}`) !== 0n) yield `The closed account ${_id} has cash.`;
  }
}
