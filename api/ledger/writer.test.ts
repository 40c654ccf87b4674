import { mongo } from 'mongoose';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { REAL_TIMING } from '../platform/async/timing.ts';
import { prepareCollections } from '../platform/db/model.ts';
import { refuse, type HunchError } from '../shared/errors.ts';
import { scratchDatabase } from '../testing/scratch.ts';
import type { Batch } from './batch.ts';
import {
  auditLedger,
  LedgerCache,
  MongoStore,
  openLedger,
  readBalance,
  readHead,
  type Command,
} from './index.ts';
import { HEAD, inOneCommandPerCollection, type HeadDocument } from './mongo-writes.ts';
import type { CommitResult } from './store.ts';
import { MAX_QUEUE, SLOW_QUEUE } from './writer.ts';

type Commit = (batch: Batch) => Promise<CommitResult>;

/** Adds to the one trader's cash, or takes from it, and answers with what is left. */
function move(amount: bigint, key?: string): Command<bigint> {
  return {
    kind: 'move',
    idempotency: key === undefined ? undefined : { key, request: { amount } },
    needs: { balances: ['cash:a'] },
    decide(draft) {
      if (draft.balance('cash:a') + amount < 0n) return refuse('insufficient_cash', 'Too little.');
      const [from, to] =
        amount > 0n ? (['chain', 'cash:a'] as const) : (['cash:a', 'chain'] as const);
      const size = amount > 0n ? amount : -amount;
      draft.post([{ from, to, amount: size }]);
      const line = { accountId: 'a', type: 'deposit', status: 'completed' } as const;
      draft.addTransaction({ ...line, amount: size, cashChange: amount });
      return draft.balance('cash:a');
    },
  };
}

async function setUp() {
  const { db } = await scratchDatabase();
  await prepareCollections(db);

  /** A writer that, like one whose change stream lags, is told of no other's commits. */
  async function writer(faults: ((commit: Commit, batch: Batch) => ReturnType<Commit>)[] = []) {
    const store = await MongoStore.open(db);
    const commitIn = store.commit.bind(store);
    store.commit = (batch, primaryEpoch) => {
      const commit: Commit = (given) => commitIn(given, primaryEpoch);
      return faults.shift()?.(commit, batch) ?? commit(batch);
    };
    store.watch = () => () => Promise.resolve();
    const ledger = await openLedger(
      store,
      new LedgerCache(store),
      pino({ level: 'silent' }),
      Date.now,
    );
    onTestFinished(ledger.close);
    return ledger;
  }

  async function expectCash(amount: bigint) {
    expect(await readBalance(db, 'cash:a')).toBe(amount);
    expect(await auditLedger(db)).toEqual([]);
  }

  return { db, writer, expectCash };
}

const outcomesOf = async (answers: Promise<unknown>[]) =>
  (await Promise.allSettled(answers)).map((result) =>
    result.status === 'fulfilled'
      ? result.value
      : (((result.reason as HunchError).code as unknown) ?? 'thrown'),
  );

test('commands that wait together commit as one batch, in order, refusals and all', async () => {
  const { db, writer, expectCash } = await setUp();
  const ledger = await writer();

  const answers = await outcomesOf(
    [5n, -3n, -3n, -2n].map((amount) => ledger.submit(move(amount))),
  );

  expect(answers).toEqual([5n, 2n, 'insufficient_cash', 0n]);
  expect((await readHead(db)).seq).toBe(1);
  await expectCash(0n);
});

test('nobody is answered or told before the commit', async () => {
  const { writer } = await setUp();
  const events: string[] = [];
  const ledger = await writer([
    (commit, batch) => commit(batch).finally(() => events.push('committed')),
  ]);
  ledger.onBatch(() => events.push('told'));

  await ledger.submit(move(1n)).then(() => events.push('answered'));

  expect(events).toEqual(['committed', 'told', 'answered']);
});

test('a commit that landed but reported failure is found, not repeated', async () => {
  const { writer, expectCash } = await setUp();
  const ledger = await writer([(commit, batch) => commit(batch).then(() => 'unknown')]);
  const heard: number[] = [];
  ledger.onBatch(({ seq }) => heard.push(seq));

  expect(await ledger.submit(move(7n, 'once'))).toBe(7n);

  expect(heard).toEqual([1]);
  await expectCash(7n);
});

test('a commit that was lost is decided again from what is stored', async () => {
  const { writer, expectCash } = await setUp();
  const ledger = await writer([
    () => Promise.resolve('unknown'),
    () => Promise.resolve('conflict'),
  ]);

  expect(await ledger.submit(move(7n, 'once'))).toBe(7n);

  await expectCash(7n);
});

test('a commit still in flight cannot land after its command has been refused', async () => {
  const { writer, expectCash } = await setUp();
  let landLate: (() => ReturnType<Commit>) | undefined;
  const ledger = await writer([
    (commit, batch) => {
      landLate = () => commit(batch);
      return Promise.resolve('unknown');
    },
  ]);
  const deposit = move(7n);
  const expiring: Command<bigint> = {
    ...deposit,
    decide: (draft) => (landLate ? refuse('market_closed', 'Too late.') : deposit.decide(draft)),
  };

  expect(await outcomesOf([ledger.submit(expiring)])).toEqual(['market_closed']);

  expect(await landLate!()).toBe('conflict');
  await expectCash(0n);
});

test('a stale writer neither overspends nor refuses wrongly', async () => {
  const { writer, expectCash } = await setUp();
  const [stale, other] = [await writer(), await writer()];
  await stale.submit(move(10n));

  await other.submit(move(-10n));
  expect(await outcomesOf([stale.submit(move(-10n))])).toEqual(['insufficient_cash']);
  await other.submit(move(4n));
  expect(await stale.submit(move(-3n))).toBe(1n);

  await expectCash(1n);
});

test('two writers racing for the same money spend it once, and each hears every batch', async () => {
  const { db, writer, expectCash } = await setUp();
  const ledgers = [await writer(), await writer()];
  const heard: number[] = [];
  ledgers[1]!.onBatch(({ seq }) => heard.push(seq));
  await ledgers[0]!.submit(move(25n));

  const answers: unknown[] = [];
  await Promise.all(
    ledgers.map(async (ledger, which) => {
      for (let turn = 0; turn < 20; turn += 1) {
        answers.push(...(await outcomesOf([ledger.submit(move(-1n, `${which}-${turn}`))])));
      }
    }),
  );
  await ledgers[1]!.submit(move(1n));

  expect(answers.filter((answer) => answer !== 'insufficient_cash')).toHaveLength(25);
  expect(heard).toEqual(Array.from({ length: (await readHead(db)).seq }, (_, index) => index + 1));
  await expectCash(1n);
});

test('a command with a bug, or one that cannot be stored, fails alone and leaves no trace', async () => {
  const { writer, expectCash } = await setUp();
  const ledger = await writer();
  const crashing: Command<bigint> = {
    ...move(1n),
    decide(draft) {
      move(100n).decide(draft);
      throw new Error('A bug');
    },
  };
  const oversized: Command<string> = {
    kind: 'huge',
    idempotency: { key: 'huge', request: {} },
    needs: {},
    decide: () => 'x'.repeat(17 * 2 ** 20),
  };

  const answers = await Promise.allSettled([
    ledger.submit(move(1n)),
    ledger.submit(crashing),
    ledger.submit(oversized),
    ledger.submit(move(2n)),
  ]);

  expect(answers.map(({ status }) => status)).toEqual([
    'fulfilled',
    'rejected',
    'rejected',
    'fulfilled',
  ]);
  await expectCash(3n);
});

test('a writer that stops inside a commit holds up no other, and its command counts once', async () => {
  const { writer, expectCash } = await setUp();
  const [stalling, other] = [await writer(), await writer()];
  await stalling.submit(move(1n));
  let wake = (): void => undefined;
  const commit = vi.spyOn(mongo.ClientSession.prototype, 'commitTransaction');
  commit.mockImplementationOnce(async function (this: mongo.ClientSession) {
    await new Promise<void>((resolve) => (wake = resolve));
    return this.commitTransaction();
  });
  onTestFinished(() => commit.mockRestore());
  const stalled = Promise.allSettled([stalling.submit(move(10n, 'stalled'))]);
  await expect.poll(() => commit.mock.calls.length).toBe(1);

  expect(await other.submit(move(100n)).finally(wake)).toBe(101n);

  await stalled;
  expect(await stalling.submit(move(10n, 'stalled'))).toBe(111n);
  await expectCash(111n);
});

test('a lease that a dead writer left behind is taken away', async () => {
  const { db, writer, expectCash } = await setUp();
  const ledger = await writer();
  await db.collection<HeadDocument>(HEAD).updateOne({ _id: 'head' }, { $set: { turn: 'dead' } });

  expect(await ledger.submit(move(3n))).toBe(3n);

  await expectCash(3n);
});

test('the way of writing to MongoDB 7 commits, and loses a race, just as well', async () => {
  const { db, writer, expectCash } = await setUp();
  const store = await MongoStore.open(db, inOneCommandPerCollection(db.db!));
  store.watch = () => () => Promise.resolve();
  const older = await openLedger(
    store,
    new LedgerCache(store),
    pino({ level: 'silent' }),
    Date.now,
  );
  onTestFinished(older.close);

  await older.submit(move(5n, 'first'));
  await (await writer()).submit(move(-5n));

  expect(await outcomesOf([older.submit(move(-5n)), older.submit(move(2n))])).toEqual([
    'insufficient_cash',
    2n,
  ]);
  await expectCash(2n);
});

test('a burst is no backlog until it has waited, and a short queue never is', async () => {
  const { db } = await setUp();
  let elapsed = 0;
  const timing = { ...REAL_TIMING, elapsed: () => elapsed };
  const store = await MongoStore.open(db);
  const ledger = await openLedger(
    store,
    new LedgerCache(store),
    pino({ level: 'silent' }),
    Date.now,
    timing,
  );
  onTestFinished(ledger.close);
  const submit = (length: number) => Array.from({ length }, () => ledger.submit(move(1n)));

  const burst = submit(SLOW_QUEUE.length);
  expect(ledger.isBusy()).toBe(false);
  elapsed += SLOW_QUEUE.waitMs + 1;
  expect(ledger.isBusy()).toBe(true);
  await Promise.all(burst);

  const few = submit(SLOW_QUEUE.length - 1);
  elapsed += SLOW_QUEUE.waitMs + 1;
  expect(ledger.isBusy()).toBe(false);
  await Promise.all(few);
});

test('past a bounded queue it asks callers to retry, and finishes what it accepted', async () => {
  const { db, writer } = await setUp();
  const ledger = await writer();

  const accepted = Array.from({ length: MAX_QUEUE }, () => ledger.submit(move(1n)));
  const turnedAway = expect(ledger.submit(move(1n))).rejects.toMatchObject({
    code: 'unavailable',
    retryAfterSeconds: 1,
  });
  await ledger.close();

  await Promise.all([turnedAway, ...accepted]);
  expect(await readBalance(db, 'cash:a')).toBe(BigInt(MAX_QUEUE));
  expect((await readHead(db)).seq).toBeGreaterThan(1);
});
