// What keeps an account from being closed, and how its owner can clear each thing.
import { createdBy, holdings, markets, orders, providedBy } from '../../exchange/index.ts';
import { readBalance, readTimeline } from '../../ledger/index.ts';
import { OBSTACLE_KINDS, type ObstacleKind } from '../../shared/accounts/closing.ts';
import { formatExactDollars } from '../../shared/format.ts';
import { MIN_WITHDRAWAL } from '../../shared/limits.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import { inUtc, toIso } from '../../shared/time.ts';
import type { ClosingView } from '../../shared/views.ts';
import { controls, isStopped, ownLimitsEnd, readWithdrawalHold } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { isOperator } from '../identity/index.ts';
import { unpaidTo } from '../rewards/index.ts';
import { stops } from '../trading/index.ts';
import { withdrawals } from '../withdrawals/index.ts';

interface Check {
  /** Says what is in the way, if anything is. */
  find: (deps: Deps, accountId: string) => Promise<string | false>;
  remedy: string;
  path?: string;
}

const youHave = (count: number, one: string, several: string): string | false =>
  count > 0 && `You have ${count.toLocaleString('en-US')} ${count === 1 ? one : several}.`;

/** Less can be withdrawn too, but need not be: its owner may have no wallet. */
export const isForfeitable = (cash: Micros): boolean => cash < MIN_WITHDRAWAL;

const CHECKS: Record<ObstacleKind, Check> = {
  // Any operator, and so the last: none may erase their own name from the log.
  operator: {
    find: async ({ db }, id) => (await isOperator(db, id)) && 'You are an operator.',
    remedy: 'Ask the host to remove your role first.',
  },
  suspension: {
    find: async ({ db }, id) => (await isStopped(db, id)) && 'Your account is suspended.',
    remedy: 'Ask an operator to restore it first.',
  },
  hold: {
    async find(deps, id) {
      const until = await readWithdrawalHold(deps, id);
      return until !== null && `Your withdrawals are held until ${inUtc(until)}.`;
    },
    remedy: 'Wait until then, or ask an operator to end the hold.',
  },
  positions: {
    async find({ db }, accountId) {
      const count = await holdings.model(db).countDocuments({ accountId, status: 'active' });
      return youHave(count, 'open position', 'open positions');
    },
    remedy: 'Sell your shares, or wait until they are paid out.',
    path: '/portfolio',
  },
  orders: {
    async find({ db }, accountId) {
      const count = await orders.model(db).countDocuments({ accountId, status: 'open' });
      return youHave(count, 'open order', 'open orders');
    },
    remedy: 'Cancel your orders.',
    path: '/portfolio?tab=orders',
  },
  stops: {
    async find({ db }, accountId) {
      const count = await stops.model(db).countDocuments({ accountId, status: 'open' });
      return youHave(count, 'open stop', 'open stops');
    },
    remedy: 'Cancel your stops.',
    path: '/portfolio?tab=orders',
  },
  markets: {
    async find({ db }, id) {
      const count = await markets.model(db).countDocuments({ ...createdBy(id), paidOut: false });
      return youHave(
        count,
        'market of your own that has not paid out',
        'markets of your own that have not paid out',
      );
    },
    remedy: 'Propose each result once it is known. Your liquidity comes back with the payout.',
    path: '/portfolio',
  },
  provisions: {
    async find({ db }, id) {
      const provided = { ...providedBy(id), $nor: [createdBy(id)], paidOut: false };
      const count = await markets.model(db).countDocuments(provided);
      return youHave(count, 'pool with your liquidity in it', 'pools with your liquidity in them');
    },
    remedy: 'Withdraw your liquidity, which leaves after its notice.',
    path: '/portfolio',
  },
  rewards: {
    async find({ db }, id) {
      const unpaid = await unpaidTo(db, id);
      return unpaid > 0n && `You have ${formatExactDollars(unpaid)} of unpaid rewards.`;
    },
    remedy: 'Wait for them. They are paid within a day, if the house has the money.',
    path: '/rewards',
  },
  withdrawals: {
    async find({ db }, accountId) {
      const count = await withdrawals.model(db).countDocuments({ accountId, status: 'pending' });
      return youHave(count, 'withdrawal that is not yet paid', 'withdrawals that are not yet paid');
    },
    remedy: 'Wait until the money has arrived.',
    path: '/portfolio?tab=transactions',
  },
  cash: {
    async find({ db }, id) {
      const cash = await readBalance(db, `cash:${id}`);
      return !isForfeitable(cash) && `You have ${formatExactDollars(cash)} of cash.`;
    },
    remedy: 'Withdraw all of it.',
    path: '/portfolio',
  },
};

/** One at a time and in order, since each can turn only into those after it, and at last into cash. */
export async function findObstacles(deps: Deps, id: string): Promise<ClosingView['obstacles']> {
  const found: ClosingView['obstacles'] = [];
  for (const kind of OBSTACLE_KINDS) {
    const { find, remedy, path = null } = CHECKS[kind];
    const problem = await find(deps, id);
    if (problem) found.push({ kind, problem, remedy, path });
  }
  return found;
}

export async function readOutlook(deps: Deps, accountId: string): Promise<ClosingView> {
  const [obstacles, cash, control, timeline] = await Promise.all([
    findObstacles(deps, accountId),
    readBalance(deps.db, `cash:${accountId}`),
    controls.model(deps.db).findById(accountId).lean(),
    readTimeline(deps),
  ]);
  const reservedUntil = ownLimitsEnd(control ?? undefined, timeline);
  return {
    obstacles,
    forfeit: toDecimal(isForfeitable(cash) ? cash : 0n),
    reservedUntil: reservedUntil === null ? null : toIso(reservedUntil),
  };
}
