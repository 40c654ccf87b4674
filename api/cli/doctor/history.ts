// A node can lack history and not say so. Only transactions that Hunch already knows can show it.
import type { Connection } from 'mongoose';
import { deposits } from '../../features/deposits/index.ts';
import { withdrawals } from '../../features/withdrawals/index.ts';
import { readChainIdentity } from '../../platform/db/chain-identity.ts';
import { DAY, HOUR } from '../../shared/time.ts';
import { RpcError, type Rpc } from '../../solana/rpc.ts';
import { METHOD_NOT_FOUND } from '../../solana/transport.ts';
import { fail, ok, warn, type Verdict } from './findings.ts';

export interface KnownTransaction {
  signature: string;
  slot: number;
}

/** Of deposits and of payouts each. Together they fit one call for statuses. */
const SAMPLE_SIZE = 128;
const LIST_LIMIT = 1_000;
/** Mainnet's target. Slots are seldom quicker, so a span of slots lasts at least this long. */
const SLOT_MS = 200;
/** Enough for an outage over a weekend. */
const WANTED_REACH_MS = 3 * DAY;
const NO_HISTORY_CODES: readonly unknown[] = [-32011, METHOD_NOT_FOUND.code];
/** No transaction has it. A node that cannot search its history refuses to look. */
const UNKNOWN_SIGNATURE = '1'.repeat(64);
const REMEDY = 'Set SOLANA_RPC_URL to a node with full transaction history.';

/** The newest deposits and payouts of the present treasury. */
export async function readKnownTransactions(db: Connection): Promise<KnownTransaction[]> {
  const since = { slot: { $gt: (await readChainIdentity(db))?.handovers?.at(-1)?.slot ?? 0 } };
  const newest = { sort: { slot: -1 }, limit: SAMPLE_SIZE };
  const [received, paid] = await Promise.all([
    deposits
      .model(db)
      .find({ ...since, tokenAccount: { $exists: false } }, null, newest)
      .lean(),
    withdrawals
      .model(db)
      .find({ ...since, status: 'completed' }, null, newest)
      .lean(),
  ]);
  return [
    ...received.map(({ _id, slot }) => ({ signature: _id, slot })),
    ...paid.flatMap(({ attempt, slot }) =>
      attempt && slot !== null ? { signature: attempt.signature, slot } : [],
    ),
  ];
}

/** Those that the node has no status for, or leaves out of the account's list. */
async function findMissing(
  rpc: Rpc,
  tokenAccount: string,
  expected: KnownTransaction[],
): Promise<KnownTransaction[]> {
  const signatures = expected.map(({ signature }) => signature);
  const { statuses } = await rpc.statuses(signatures.length > 0 ? signatures : [UNKNOWN_SIGNATURE]);
  const page = await rpc.signaturesFor(tokenAccount, { limit: LIST_LIMIT });
  const listed = new Set(page.map(({ signature }) => signature));
  // A full page may end in the middle of a slot.
  const listedAfter = page[LIST_LIMIT - 1]?.slot ?? -1;
  return expected.filter(
    ({ signature, slot }, index) =>
      !statuses[index] || (slot > listedAfter && !listed.has(signature)),
  );
}

function roughly(ms: number): string {
  if (ms < HOUR) return 'less than an hour';
  const [count, unit] = ms < 2 * DAY ? [ms / HOUR, 'hour'] : [ms / DAY, 'day'];
  return `about ${Math.floor(count)} ${unit}${count < 2 ? '' : 's'}`;
}

async function judgeHistory(
  rpc: Rpc,
  tokenAccount: string,
  known: KnownTransaction[],
): Promise<Verdict> {
  const start = await rpc.historyStart();
  const { absoluteSlot } = await rpc.finalizedBlock();
  const expected = known.filter(({ slot }) => slot >= start && slot <= absoluteSlot);
  const missing = await findMissing(rpc, tokenAccount, expected);
  if (missing[0]) {
    const { signature, slot } = missing[0];
    return fail(
      `Its history has holes: it lacks ${missing.length} of ${expected.length} transactions that Hunch knows, such as ${signature} in slot ${slot}. Deposits and payouts in a hole have to wait. ${REMEDY}`,
    );
  }

  const reachMs = (absoluteSlot - start) * SLOT_MS;
  const reach =
    start === 0
      ? 'It claims to reach back to the first block.'
      : `It reaches back to slot ${start}, ${roughly(reachMs)}.`;
  const evidence =
    expected.length > 0
      ? `It lacks none of Hunch's latest transactions (${expected.length} checked).`
      : 'Hunch knows no transaction in that span, so holes would not show.';
  return start > 0 && reachMs < WANTED_REACH_MS
    ? warn(`${reach} After a longer outage Hunch could not find its deposits there. ${REMEDY}`)
    : ok(`${reach} ${evidence}`);
}

export async function checkHistory(
  rpc: Rpc,
  tokenAccount: string,
  known: KnownTransaction[],
): Promise<Verdict> {
  try {
    return await judgeHistory(rpc, tokenAccount, known);
  } catch (error) {
    if (!(error instanceof RpcError) || !NO_HISTORY_CODES.includes(error.failure?.code))
      throw error;
    return fail(
      `It keeps no transaction history, so Hunch could neither find deposits nor confirm payouts. ${REMEDY}`,
    );
  }
}
