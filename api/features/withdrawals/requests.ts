import type { Connection } from 'mongoose';
import type { Page } from '../../http/route.ts';
import { readTimeline, type Command } from '../../ledger/index.ts';
import { keyedMutex } from '../../platform/async/keyed-mutex.ts';
import { findPage, type PageRequest } from '../../platform/db/paging.ts';
import type { Timeline } from '../../platform/time/deadlines.ts';
import { AWAITS_COLD_REASON, WITHDRAWALS_PAUSED } from '../../shared/custody/treasury.ts';
import { accepted, HunchError } from '../../shared/errors.ts';
import type { TransferStatus } from '../../shared/markets/trading.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import type { WithdrawalView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import {
  ensureHouseUser,
  findDestinations,
  HOLDS_JOB,
  HOUSE_ID,
  walletWaitEnd,
  type FirstFactor,
} from '../identity/index.ts';
import { onBehalfOfAccount } from '../node-budget.ts';
import { accountFeeFor, inspectAddress } from './account-fee.ts';
import { PAYOUT_JOB, reserveWithdrawal, withdrawalId, type NewWithdrawal } from './commands.ts';
import { returnWithdrawal } from './holds/commands.ts';
import { presentHold } from './holds/holds.ts';
import { requireRoomToWithdraw } from './limits.ts';
import { unknownPayouts, withdrawals, type WithdrawalRow } from './tables.ts';
import { readHealth, TREASURY_JOB } from './treasury-health.ts';

/** By account, so that a burst cannot pass the day's limit. */
const inOrder = keyedMutex();
/** The key on which all withdrawals that open an account take turns, as they share one budget. */
const OPENINGS = 'openings';

/** One that was paid after the backup from which the database was restored. */
async function findUnknownPayout(
  db: Connection,
  accountId: string,
  id: string,
): Promise<WithdrawalView | null> {
  const unknownPayout = await unknownPayouts
    .model(db)
    .findOne({ withdrawalId: withdrawalId(accountId, id) })
    .lean();
  return (
    unknownPayout && {
      id,
      status: 'completed',
      amount: toDecimal(unknownPayout.amount),
      walletAddress: unknownPayout.recipient ?? '',
      txSignature: unknownPayout._id,
      failureReason: null,
      hold: null,
    }
  );
}

export async function presentWithdrawal(
  deps: Deps,
  row: WithdrawalRow,
  timeline: Timeline,
): Promise<WithdrawalView> {
  return {
    id: row.requestId,
    status: row.status,
    amount: toDecimal(row.amount),
    walletAddress: row.walletAddress,
    txSignature: row.status === 'failed' ? null : (row.attempt?.signature ?? null),
    failureReason: row.failureReason,
    hold: await presentHold(deps, row, timeline),
    ...(row.status === 'pending' && row.awaitsCold && { delayReason: AWAITS_COLD_REASON }),
    ...(row.accountFee !== undefined && { accountFee: toDecimal(row.accountFee) }),
  };
}

function findRow(db: Connection, accountId: string, id: string): Promise<WithdrawalRow | null> {
  return withdrawals.model(db).findById(withdrawalId(accountId, id)).lean().exec();
}

export async function getWithdrawal(
  deps: Deps,
  accountId: string,
  id: string,
): Promise<WithdrawalView> {
  const { db } = deps;
  const row = await findRow(db, accountId, id);
  const found = row
    ? await presentWithdrawal(deps, row, await readTimeline(deps))
    : await findUnknownPayout(db, accountId, id);
  if (!found) throw new HunchError('not_found', 'Withdrawal not found');
  return found;
}

export async function listWithdrawals(
  deps: Deps,
  accountId: string,
  { status, ...page }: PageRequest & { status?: TransferStatus | undefined },
): Promise<Page<WithdrawalView[]>> {
  const filter = { accountId, ...(status && { status }) };
  const newestFirst = { by: 'createdAt', direction: -1 } as const;
  const found = await findPage(withdrawals.model(deps.db), filter, newestFirst, page);
  const timeline = await readTimeline(deps);
  return {
    ...found,
    items: await Promise.all(found.items.map((row) => presentWithdrawal(deps, row, timeline))),
  };
}

/** Answers with the end of the wallet's wait. */
async function requireDestination(
  deps: Deps,
  accountId: string,
  walletAddress: string,
): Promise<number> {
  const payee = { accountId, walletAddress };
  const destination = (await findDestinations(deps.db, [payee]))(payee);
  if (!destination) {
    const message = 'Withdrawals go only to a wallet that you have proven or an address you saved.';
    throw new HunchError('wallet_not_proven', message);
  }
  return walletWaitEnd(destination, await readTimeline(deps), deps.settings);
}

async function requireTreasuryRoom(deps: Deps, accountId: string, id: string): Promise<void> {
  const { frozen, payoutsLeft } = await readHealth(deps);
  if (frozen) throw new HunchError('withdrawals_halted', WITHDRAWALS_PAUSED);
  await requireRoomToWithdraw(deps, { accountId, id: withdrawalId(accountId, id) }, payoutsLeft);
}

interface WithdrawalRequest extends NewWithdrawal, Pick<FirstFactor, 'requireSecondFactor'> {
  maxAccountFee?: Micros | undefined;
}

async function agreedFee(
  deps: Deps,
  accountId: string,
  { walletAddress, maxAccountFee }: WithdrawalRequest,
): Promise<Micros> {
  const fee = accepted(await accountFeeFor(deps, accountId, walletAddress));
  if (fee <= (maxAccountFee ?? fee)) return fee;
  const message = `This wallet has no USDC account, and opening one costs $${toDecimal(fee)}.`;
  throw new HunchError('no_token_account', message);
}

async function reserveNew(
  deps: Deps,
  accountId: string,
  request: WithdrawalRequest,
): Promise<void> {
  const payableAt = await requireDestination(deps, accountId, request.walletAddress);

  async function reserve(accountFee: Micros): Promise<void> {
    await requireTreasuryRoom(deps, accountId, request.id);
    await request.requireSecondFactor(withdrawalId(accountId, request.id));
    const terms = { payableAt, accountFee, reviewAbove: deps.settings.withdrawalReviewAbove };
    await deps.ledger.submit(reserveWithdrawal(accountId, request, terms));
  }

  if ((await agreedFee(deps, accountId, request)) === 0n) return reserve(0n);
  await ensureHouseUser(deps);
  return inOrder(OPENINGS, async () => reserve(await agreedFee(deps, accountId, request)));
}

interface Reservation {
  first: () => Promise<unknown>;
  repeat: (row: WithdrawalRow) => Command<null>;
}

async function reserveOnce(
  deps: Deps,
  accountId: string,
  id: string,
  { first, repeat }: Reservation,
): Promise<WithdrawalView> {
  const { db, ledger } = deps;
  const row = await findRow(db, accountId, id);
  if (row) {
    // Only the ledger judges a repeat, so what has become of the wallet or the code cannot refuse it.
    await ledger.submit(repeat(row));
  } else {
    const paid = await findUnknownPayout(db, accountId, id);
    if (paid) return paid;
    await first();
  }
  deps.wake(PAYOUT_JOB);
  deps.wake(TREASURY_JOB);
  const withdrawal = await getWithdrawal(deps, accountId, id);
  if (withdrawal.hold) deps.wake(HOLDS_JOB);
  return withdrawal;
}

/** Answers once the money is set aside. A repeat gets the withdrawal as it now stands. */
export function withdraw(
  deps: Deps,
  accountId: string,
  request: WithdrawalRequest,
): Promise<WithdrawalView> {
  // A share of its own, so that nothing else that the account has asked can block its way out.
  const asCaller = onBehalfOfAccount(deps, `withdrawals of ${accountId}`);
  return inOrder(accountId, () =>
    reserveOnce(asCaller, accountId, request.id, {
      first: () => reserveNew(asCaller, accountId, request),
      repeat: () => reserveWithdrawal(accountId, request),
    }),
  );
}

/** The house's withdrawal. Only the host's settings can name its wallet, so it waits for nobody. */
export function withdrawToHost(
  deps: Deps,
  id: string,
  reserve: (walletAddress: string) => Command<null>,
): Promise<WithdrawalView> {
  const asHouse = onBehalfOfAccount(deps, `withdrawals of ${HOUSE_ID}`);

  async function first(): Promise<void> {
    const { houseAddress } = deps.settings;
    if (houseAddress === null) {
      const message = 'The house pays out only to HUNCH_HOUSE_ADDRESS, which the host has not set.';
      throw new HunchError('no_house_address', message);
    }
    if (!accepted(await inspectAddress(asHouse, houseAddress)).hasUsdcAccount) {
      const message = "The host's wallet has no USDC account. Send it any amount of USDC first.";
      throw new HunchError('no_token_account', message);
    }
    await requireTreasuryRoom(asHouse, HOUSE_ID, id);
    await deps.ledger.submit(reserve(houseAddress));
  }

  const repeat = (row: WithdrawalRow): Command<null> => reserve(row.walletAddress);
  return inOrder(HOUSE_ID, () => reserveOnce(asHouse, HOUSE_ID, id, { first, repeat }));
}

export async function cancelWithdrawal(
  deps: Deps,
  accountId: string,
  id: string,
): Promise<WithdrawalView> {
  const row = await findRow(deps.db, accountId, id);
  if (!row) throw new HunchError('not_found', 'Withdrawal not found');
  await deps.ledger.submit(returnWithdrawal(row, 'You cancelled it.'));
  return getWithdrawal(deps, accountId, id);
}
