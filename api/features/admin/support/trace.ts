// "Where is my deposit?" The books answer for what they have recorded, and the node for the rest.
import { transactions } from '../../../ledger/index.ts';
import { HunchError } from '../../../shared/errors.ts';
import { sum } from '../../../shared/money.ts';
import type { FindingView, TraceView } from '../../../shared/views.ts';
import { readOutflow, type ChainTransaction, type TokenChange } from '../../../solana/index.ts';
import { logAction } from '../../controls/index.ts';
import {
  custodyRecordsIn,
  internalTransfers,
  isOwnAddress,
  readMovements,
} from '../../custody/index.ts';
import { depositsOf, type DepositRow } from '../../deposits/index.ts';
import type { Deps } from '../../deps.ts';
import { getUser } from '../../identity/index.ts';
import { recordSignatures, withRecords } from '../../treasury/index.ts';
import { withdrawals } from '../../withdrawals/index.ts';
import * as say from './findings.ts';
import { ownerOfAddress } from './search.ts';

async function accountOrNull({ db }: Deps, id: string | null | undefined): Promise<say.Owner> {
  return id ? getUser(db, id) : null;
}

async function addresseeOf(deps: Deps, address: string | null | undefined): Promise<say.Owner> {
  return accountOrNull(deps, address && (await ownerOfAddress(deps, address)));
}

async function describeDeposit(
  deps: Deps,
  signature: string,
  deposit: DepositRow,
): Promise<FindingView> {
  const { accountId, amount, charged = 0n } = deposit;
  if (accountId === null)
    return say.unclaimed(deposit, await addresseeOf(deps, deposit.tokenAccount));
  // Later than its arrival, if it lay in suspense.
  const line = await transactions
    .model(deps.db)
    .findOne({ accountId, txSignature: signature })
    .lean();
  return say.credited(
    amount - charged,
    await getUser(deps.db, accountId),
    (line ?? deposit).createdAt,
  );
}

/** What went where no deposit is taken. `isOnlyPart` says that more became of the transaction. */
async function describeRest(
  deps: Deps,
  gains: TokenChange[],
  isOnlyPart: boolean,
): Promise<FindingView[]> {
  const { usdcMint } = deps.chain;
  const found: FindingView[] = [];
  const elsewhere: TokenChange[] = [];
  for (const gain of gains) {
    const { owner: wallet, mint, change } = gain;
    if (wallet === null || !(await isOwnAddress(deps, wallet))) {
      elsewhere.push(gain);
      continue;
    }
    const owner = await addresseeOf(deps, wallet);
    found.push(mint === usdcMint ? say.unwatched(change, owner) : say.otherToken(mint, { owner }));
  }
  const isAll = !isOnlyPart && found.length === 0;
  const usdc = elsewhere.filter(({ mint }) => mint === usdcMint);
  if (usdc.length > 0) {
    const wallets = new Set(usdc.map(({ owner, tokenAccount }) => owner ?? tokenAccount));
    return [
      ...found,
      say.otherRecipients([...wallets], sum(usdc.map(({ change }) => change)), !isAll),
    ];
  }
  if (!isAll) return found;
  return [elsewhere[0] ? say.otherToken(elsewhere[0].mint) : say.NO_TOKEN];
}

/** All that a final transaction did besides the deposits that are recorded. */
async function describeUnrecorded(
  deps: Deps,
  transaction: ChainTransaction,
  recorded: DepositRow[],
): Promise<FindingView[]> {
  const { db, chain } = deps;
  if (transaction.failed) return [say.FAILED];
  const { received, internal } = await readMovements(
    { chain, records: custodyRecordsIn(db) },
    transaction,
  );
  const outflow = internal ? null : readOutflow(transaction, chain);
  const found = internal ? [say.INTERNAL] : outflow ? [say.payout(outflow.amount, null)] : [];

  const rest: TokenChange[] = [];
  for (const gain of transaction.tokenChanges.filter(({ change }) => change > 0n)) {
    const { tokenAccount, mint, change } = gain;
    const address = received.find(({ _id }) => _id === tokenAccount);
    const isToTreasury = !internal && tokenAccount === chain.depositTokenAccount;
    if (recorded.some((row) => (row.tokenAccount ?? chain.depositTokenAccount) === tokenAccount))
      continue;
    if (mint === chain.usdcMint && (address ?? isToTreasury)) {
      found.push(say.missed(change, await accountOrNull(deps, address?.owner?.id)));
    } else if (!internal && !outflow) rest.push(gain);
  }
  return [...found, ...(await describeRest(deps, rest, found.length + recorded.length > 0))];
}

async function whyNotGiven({ chain }: Deps, signature: string): Promise<FindingView> {
  const [status] = (await chain.rpc.statuses([signature])).statuses;
  if (!status) return say.unknown(chain.cluster);
  // One that failed on a fork can still succeed.
  return status.err !== null && status.confirmationStatus === 'finalized'
    ? say.FAILED
    : say.NOT_FINAL;
}

async function findingsFor(deps: Deps, signature: string): Promise<FindingView[]> {
  const { db, chain } = deps;
  const withdrawal = await withdrawals.model(db).findOne({ 'attempt.signature': signature }).lean();
  if (withdrawal) return [say.payout(withdrawal.amount, await getUser(db, withdrawal.accountId))];

  const recorded = await depositsOf(db, signature);
  const known = await Promise.all(recorded.map((row) => describeDeposit(deps, signature, row)));
  const wasInternal = (await internalTransfers.model(db).exists({ _id: signature })) !== null;
  const isInBooks = known.length > 0 || wasInternal;
  const transaction = await chain.rpc.transaction(signature).catch((error: unknown) => {
    if (isInBooks && error instanceof HunchError) return null;
    throw error;
  });
  if (transaction) return [...known, ...(await describeUnrecorded(deps, transaction, recorded))];
  if (!isInBooks) return [await whyNotGiven(deps, signature)];
  return wasInternal ? [...known, say.INTERNAL] : known;
}

export async function traceTransfer(deps: Deps, txSignature: string): Promise<TraceView> {
  return { txSignature, findings: await findingsFor(deps, txSignature) };
}

/** By the watcher's own path, so the operator chooses neither the owner nor the amount. */
export async function recordMissedDeposit(
  deps: Deps,
  operatorId: string,
  { txSignature, reason }: { txSignature: string; reason: string },
): Promise<TraceView> {
  const before = await traceTransfer(deps, txSignature);
  if (!before.findings.some(({ kind }) => kind === 'missed')) return before;
  const action = { action: 'record_deposit', target: txSignature, reason };
  await deps.ledger.submit(logAction(operatorId, action));
  const unread = await recordSignatures(withRecords(deps), [txSignature]);
  if (unread.length > 0) {
    throw new HunchError('unavailable', 'The Solana node did not give the transaction. Try again.');
  }
  return traceTransfer(deps, txSignature);
}
