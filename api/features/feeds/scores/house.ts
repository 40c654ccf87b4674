// The house funds the games' pools. It is an ordinary account that nobody can sign in to.
import { createdBy, markets } from '../../../exchange/index.ts';
import { byCallerId, readBalance, transactions, type Command } from '../../../ledger/index.ts';
import { coalesceCalls } from '../../../platform/async/coalesce-calls.ts';
import { memoizePer } from '../../../platform/memoize.ts';
import { depositMemo } from '../../../shared/custody/clusters.ts';
import { refuse } from '../../../shared/errors.ts';
import { ONE, sum, toDecimal, type Micros } from '../../../shared/money.ts';
import type { HouseView } from '../../../shared/views.ts';
import { atStake, ownControl } from '../../controls/index.ts';
import { creditTransfer } from '../../deposits/index.ts';
import type { Deps } from '../../deps.ts';
import { HOUSE_CASH, readSpending, type Spending } from '../../house/index.ts';
import { ensureHouseUser, HOUSE_ID } from '../../identity/index.ts';
import { house, type HouseRow, type HouseTerms } from './tables.ts';

const PRACTICE_STAKE = 250_000n * ONE;

export function withDefaults(row: HouseRow | null | undefined): HouseTerms & { staked: Micros } {
  return { poolSize: 1_000n * ONE, cap: 100_000n * ONE, staked: 0n, ...row };
}

export interface HouseFunds extends HouseTerms, Spending {
  cash: Micros;
  inPools: Micros;
  staked: Micros;
}

export async function readHouse(deps: Deps): Promise<HouseFunds> {
  const { db } = deps;
  // Before the pools, so that one which opens in between errs on the side of the cap.
  const terms = withDefaults(await house.model(db).findById(HOUSE_ID).lean());
  const pools = await markets
    .model(db)
    .find({ status: { $ne: 'resolved' }, ...createdBy(HOUSE_ID) }, { liquidity: 1 })
    .lean();
  const inPools = sum(pools.map(({ liquidity }) => liquidity));
  const cash = await readBalance(db, HOUSE_CASH);
  return { ...terms, ...(await readSpending(deps, 'pools')), inPools, cash };
}

export function stateOf(funds: HouseFunds): HouseView['state'] {
  const { cash, inPools, poolSize, cap, limit, spentToday } = funds;
  if (inPools + poolSize > cap) return 'capped';
  if (limit !== null && spentToday + poolSize > limit) return 'limited';
  return cash < poolSize ? 'empty' : 'ready';
}

export async function houseMemo(deps: Deps, suffix: string): Promise<string> {
  return depositMemo((await ensureHouseUser(deps)).depositReference, suffix);
}

export async function awaitsPracticeStake(deps: Deps): Promise<boolean> {
  if (!deps.chain.practice) return false;
  const memo = await houseMemo(deps, 'faucet');
  return !(await transactions.model(deps.db).exists({ accountId: HOUSE_ID, memo }));
}

async function stakeIfDue(deps: Deps): Promise<void> {
  const { practice } = deps.chain;
  if (!practice || !(await awaitsPracticeStake(deps))) return;
  const signature = await practice.deposit(PRACTICE_STAKE, await houseMemo(deps, 'faucet'));
  await creditTransfer(deps, signature);
}

/** A job and a request that both found the stake due would otherwise both deposit it. */
const coalescedStake = memoizePer((deps: Deps) => coalesceCalls(() => stakeIfDue(deps)));

/** In practice mode, once. It is a real deposit, so the reserves hold. */
export const stakeFromFaucet = (deps: Deps): Promise<void> => coalescedStake(deps)();

export function setTerms({ poolSize, cap }: HouseTerms): Command<null> {
  return {
    kind: 'set_house_terms',
    needs: {},
    decide(draft) {
      draft.update(house, HOUSE_ID, { poolSize, cap });
      return null;
    },
  };
}

export function fundHouse(operatorId: string, id: string, amount: Micros): Command<null> {
  const from = `cash:${operatorId}` as const;
  return {
    kind: 'fund_house',
    idempotency: byCallerId(operatorId, id, { amount }),
    needs: { balances: [from], rows: [ownControl(operatorId)] },
    decide(draft) {
      const refusal = atStake(draft, operatorId, (cash) =>
        cash < amount
          ? refuse('insufficient_cash', `You have only $${toDecimal(cash)} in cash.`)
          : null,
      );
      if (refusal) return refusal;
      draft.post([{ from, to: HOUSE_CASH, amount }]);
      const memo = 'Given to the house, which funds sports games';
      const line = { type: 'liquidity', status: 'completed', amount, memo } as const;
      draft.addTransaction({ ...line, accountId: operatorId, cashChange: -amount });
      draft.addTransaction({ ...line, accountId: HOUSE_ID, cashChange: amount });
      return null;
    },
  };
}
