import type { mongo } from 'mongoose';
import { beforeAll, expect, test } from 'vitest';
import { usd, useHunch } from '../../testing/hunch.ts';

const hunch = useHunch();

beforeAll(async () => {
  const market = await hunch.openMarket();
  const trader = await hunch.signUp({ cash: usd(50) });
  await trader.buy(market, { amount: 20 });
  await trader.buy(market, { shares: 10, limitPrice: 0.2 });
});

/** The audit's findings while one document is changed or gone. It is put back afterwards. */
async function auditWith(name: string, filter: mongo.Document, update: mongo.Document | null) {
  const collection = hunch.deps.db.collection(name);
  const original = (await collection.findOne(filter))!;
  const { _id } = original;
  await (update ? collection.updateOne({ _id }, update) : collection.deleteOne({ _id }));
  const findings = await hunch.audit();
  await collection.replaceOne({ _id }, original, { upsert: true });
  return findings.join('\n');
}

test.each([
  [
    'a balance',
    'balances',
    { _id: /^cash:/ },
    { $inc: { amount: 1n } },
    /cash:\w+ is .* by its stored balance/,
  ],
  [
    'a posting',
    'ledger_batches',
    { _id: 1 },
    { $inc: { 'entries.0.postings.0.amount': 1n } },
    /Batch 1 does not match its hash/,
  ],
  [
    'a link of the chain',
    'ledger_batches',
    { _id: 1 },
    { $set: { hash: 'f' } },
    /Batch 2 does not carry the hash of batch 1/,
  ],
  ['a whole batch', 'ledger_batches', { _id: 2 }, null, /Batch 2 is missing/],
  ['the head', 'ledger_head', {}, { $inc: { seq: 1 } }, /The head, at \d+, is not the last batch/],
  [
    "a holding's shares",
    'holdings',
    {},
    { $inc: { shares: 1n } },
    /holdings.*changed: shares[^]*Market \w+: /,
  ],
  [
    "a holding's owner",
    'holdings',
    {},
    { $set: { accountId: 'thief' } },
    /holdings.*changed: accountId/,
  ],
  ['a pool', 'markets', {}, { $inc: { 'reserves.0': 1n } }, /markets.*changed: reserves/],
  [
    'a resting order',
    'orders',
    { status: 'open' },
    null,
    /orders.*is missing[^]*by its open orders/,
  ],
  ['a statement', 'transactions', {}, { $inc: { cashChange: 1n } }, /by its owner's statement/],
])('tampering with %s is named', async (_, name, filter, update, finding) => {
  expect(await auditWith(name, filter, update)).toMatch(finding);
});

test('a row that no batch wrote is named', async () => {
  const trades = hunch.deps.db.collection('trades');
  const { insertedId } = await trades.insertOne({ shares: 1n });
  expect(await hunch.audit()).toEqual(['The table trades has 1 row(s) that no batch wrote.']);
  await trades.deleteOne({ _id: insertedId });
});

test('trading during an audit raises no false alarm', async () => {
  const [market, house] = [await hunch.openMarket(), await hunch.operator()];
  const state = { auditing: true };
  const audit = hunch.audit().finally(() => (state.auditing = false));
  while (state.auditing) await house.buy(market, { amount: 1 });
  expect(await audit).toEqual([]);
});
