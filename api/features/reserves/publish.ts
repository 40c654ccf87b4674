import type { ClientSession, Connection } from 'mongoose';
import {
  estimateBalanceCount,
  everyonesFunds,
  readHead,
  totalsByKind,
} from '../../ledger/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import { HOUR, MINUTE } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { emailsOf } from '../identity/index.ts';
import { readReservesWith } from '../treasury/index.ts';
import { setAsideFor, type WithdrawalRow } from '../withdrawals/index.ts';
import { claimJobRun } from './job-claims.ts';
import { editionsOnChain, presentLastMemo, ROOT_MEMO_JOB } from './memos.ts';
import { pages, roots, type RootRow } from './tables.ts';
import { newTreeKey, TreeBuilder, type Page, type TreeKey } from './tree.ts';

export const ROOTS_KEPT = 2_000;
/** The one before the latest stays for a proof that is being read. */
const TREES_KEPT = 2;
const PAGES_AT_A_TIME = 25;
const BALANCES_OF_A_SMALL_TREE = 5_000;

const rootId = (edition: number): string => String(edition).padStart(10, '0');

export function latestRoot(db: Connection): Promise<RootRow | null> {
  return roots(db).findOne().sort('-_id').lean();
}

export async function lastRootOnChain(db: Connection): Promise<RootRow | null> {
  const memo = await presentLastMemo(db);
  return memo && roots(db).findById(rootId(memo.edition)).lean();
}

async function buildTree(
  db: Connection,
  key: TreeKey,
  session: ClientSession,
  pending: WithdrawalRow[],
): ReturnType<TreeBuilder['finish']> {
  const withdrawing = new Map<string, Micros>();
  for (const row of pending) {
    withdrawing.set(row.accountId, (withdrawing.get(row.accountId) ?? 0n) + setAsideFor(row));
  }

  const tree = new TreeBuilder(key);
  for await (const funds of everyonesFunds(db, session)) {
    const emails = await emailsOf(db, [...funds.keys()], session);
    for (const [id, amount] of funds) {
      tree.add({ id, email: emails.get(id) ?? '' }, amount + (withdrawing.get(id) ?? 0n));
    }
  }
  const totals = await totalsByKind(db, session);
  tree.add({ id: 'markets', email: '' }, totals.get('market') ?? 0n);
  tree.add({ id: 'suspense', email: '' }, totals.get('suspense') ?? 0n);
  return tree.finish();
}

/** All or nothing. Of two processes that built the same edition, the second stores nothing. */
async function store(db: Connection, root: RootRow, built: Page[]): Promise<void> {
  const { edition } = root;
  const rows = built.map((page, number) => ({ ...page, edition, number }));
  await db.transaction(async (session) => {
    if (await roots(db).exists({ _id: root._id }).session(session)) return;
    await roots(db).create([root], { session });
    for (let first = 0; first < rows.length; first += PAGES_AT_A_TIME) {
      const some = rows.slice(first, first + PAGES_AT_A_TIME);
      await pages(db).insertMany(some, { session, lean: true });
    }
    const $nin = await editionsOnChain(db, session);
    await pages(db).deleteMany({ edition: { $lte: edition - TREES_KEPT, $nin } }, { session });
    const lastDropped = rootId(Math.max(0, edition - ROOTS_KEPT));
    await roots(db).deleteMany({ _id: { $lte: lastDropped }, edition: { $nin } }, { session });
  });
}

/** The tree, the ledger's head and the comparison with the chain are all of one snapshot. */
export async function publishRoot(deps: Deps): Promise<void> {
  const { db, now } = deps;
  const edition = ((await latestRoot(db))?.edition ?? 0) + 1;
  const key = newTreeKey(edition, await estimateBalanceCount(db));
  const { root, pages, untraceable, holdings, ...reserves } = await readReservesWith(
    deps,
    async (session, pending) => ({
      createdAt: now(),
      ...(await buildTree(db, key, session, pending)),
    }),
  );

  const total = reserves.owed + reserves.inFlight;
  if (root.sum !== total) {
    throw new Error(
      `The balances come to ${toDecimal(root.sum)} and the ledger's total is ${toDecimal(total)}, so no root is published. Run hunch audit.`,
    );
  }
  await store(db, { _id: rootId(edition), hash: root.hash, total, ...key, ...reserves }, pages);
  deps.wake(ROOT_MEMO_JOB);
}

/** Nobody who is trying Hunch out should wait an hour for a proof, but a large tree takes seconds. */
async function periodOf({ db, chain }: Deps): Promise<number> {
  if (chain.cluster !== 'localnet') return HOUR;
  return (await estimateBalanceCount(db)) <= BALANCES_OF_A_SMALL_TREE ? MINUTE : HOUR;
}

export function publishingJob(deps: Deps): Job {
  const { db, now } = deps;
  return {
    name: 'publish-reserves',
    everyMs: 10_000,
    async run() {
      const latest = await latestRoot(db);
      if (latest && Math.abs(now() - latest.createdAt) < (await periodOf(deps))) return;
      if ((await readHead(db)).seq === (latest?.ledgerHead.seq ?? 0)) return;
      if (await claimJobRun(deps, 'publish', MINUTE)) await publishRoot(deps);
    },
  };
}
