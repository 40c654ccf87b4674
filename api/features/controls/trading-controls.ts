import { type Connection } from 'mongoose';
import { holdings, orders, type MarketRow } from '../../exchange/index.ts';
import {
  rowKey,
  setInterrupted,
  type Command,
  type LedgerView,
  type RowKey,
} from '../../ledger/index.ts';
import { FREEZE_REASONS } from '../../shared/controls.ts';
import { HunchError, refuse, type Refusal } from '../../shared/errors.ts';
import type { Time } from '../../shared/time.ts';
import type { SiteView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { findUserByEmail, isOperator } from '../identity/index.ts';
import { controls, EVERYONE, type ControlRow } from './tables.ts';
import { withdrawalHoldIn } from './withdrawal-hold.ts';

export function setStopped(id: string, stopped: boolean): Command<null> {
  return {
    kind: 'set_stopped',
    needs: { rows: [rowKey(controls, id)] },
    decide(draft) {
      // Written whole, since live messages are made from the batch alone.
      draft.update(controls, id, { stopped, freeze: draft.get(controls, id)?.freeze ?? null });
      if (id === EVERYONE) setInterrupted(draft, 'halt', stopped);
      return null;
    },
  };
}

/** Format 2 kept no record of interruptions, and may be opened in the middle of one. */
export function recordOngoingInterruptions(): Command<null> {
  return {
    kind: 'record_standing_stops',
    needs: { rows: [rowKey(controls, EVERYONE)] },
    decide(draft) {
      const { stopped = false, freeze = null } = draft.get(controls, EVERYONE) ?? {};
      setInterrupted(draft, 'halt', stopped);
      setInterrupted(draft, 'freeze', freeze !== null);
      return null;
    },
  };
}

/** What a command that calls `tradingRefusal` needs. */
export function controlRows(accountId: string): RowKey[] {
  return [rowKey(controls, EVERYONE), rowKey(controls, accountId)];
}

export function tradingRefusal(
  view: LedgerView,
  accountId: string,
  market?: MarketRow,
): Refusal | undefined {
  const freeze = view.get(controls, EVERYONE)?.freeze;
  if (freeze) return refuse('trading_halted', FREEZE_REASONS[freeze.cause]);
  if (view.get(controls, accountId)?.stopped) {
    const wayOut = withdrawalHoldIn(view, accountId) === null ? ' You can still withdraw.' : '';
    const message = `An operator has suspended trading on this account.${wayOut}`;
    return refuse('account_suspended', message);
  }
  if (view.get(controls, EVERYONE)?.stopped) {
    return refuse('trading_halted', 'An operator has paused all trading.');
  }
  return market?.status === 'active' ? marketRefusal(view, market) : undefined;
}

function marketRefusal({ now, doubts }: LedgerView, market: MarketRow): Refusal | undefined {
  if (market.review) {
    const message =
      'This site was restored from a backup, and an operator has yet to review this market.';
    return refuse('trading_halted', message);
  }
  if (market.awaitsFeed) {
    const message = 'This game is paused until the scores feed has a current betting line for it.';
    return refuse('trading_halted', message);
  }
  if (market.halted) {
    return refuse('trading_halted', 'An operator has paused trading in this market.');
  }
  if (market.clearingBook) {
    const message = 'This market has changed, and trades again once its old orders are cancelled.';
    return refuse('trading_halted', message);
  }
  // If the jump is right, the market or its pool has closed, or one of its orders has expired.
  const { dueAt, poolClosesAt = 0 } = market;
  const nextChange = Math.min(dueAt ?? Infinity, poolClosesAt > now ? poolClosesAt : Infinity);
  if (doubts.leadMs > 0 && nextChange <= now + doubts.leadMs) {
    const message =
      "The server's clock has jumped, so this market is paused until the time is certain.";
    return refuse('trading_halted', message);
  }
  return undefined;
}

export async function isStopped(db: Connection, id: string): Promise<boolean> {
  return (await controls.model(db).exists({ _id: id, stopped: true })) !== null;
}

/** Zero for an account that has never excluded itself. */
export async function readExcludedUntil(db: Connection, id: string): Promise<Time> {
  return (await controls.model(db).findById(id).lean())?.excludedUntil ?? 0;
}

type TradingStatus = Pick<SiteView, 'tradingHalted' | 'freeze'>;

export function tradingStatusOf(everyone: ControlRow | null): TradingStatus {
  const freeze = everyone?.freeze?.cause ?? null;
  return { tradingHalted: everyone?.stopped === true || freeze !== null, freeze };
}

export async function readTradingStatus(db: Connection): Promise<TradingStatus> {
  return tradingStatusOf(await controls.model(db).findById(EVERYONE).lean());
}

export function suspendedAccounts(db: Connection): Promise<string[]> {
  return controls
    .model(db)
    .distinct('_id', { stopped: true, _id: { $ne: EVERYONE } })
    .exec();
}

/** Those who decide results hold no real stake in them. */
export async function requireMayTrade(
  { db, chain }: Pick<Deps, 'db' | 'chain'>,
  accountId: string,
): Promise<void> {
  if (chain.cluster !== 'localnet' && (await isOperator(db, accountId))) {
    throw new HunchError('forbidden', 'Operators cannot trade. Your money stays as cash.');
  }
}

/** Whether the account with this e-mail address has shares or open orders. */
export async function hasStake(db: Connection, email: string): Promise<boolean> {
  const accountId = (await findUserByEmail(db, email))?.id;
  if (!accountId) return false;
  const found = await Promise.all([
    holdings.model(db).exists({ accountId, status: 'active' }),
    orders.model(db).exists({ accountId, status: 'open' }),
  ]);
  return found.some(Boolean);
}
