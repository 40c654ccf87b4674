import { randomBytes } from 'node:crypto';
import bs58 from 'bs58';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../shared/time.ts';
import type { Transport } from '../../../solana/index.ts';
import { addressOf, payAll } from '../../../testing/custody.ts';
import { ownHunch, usd } from '../../../testing/hunch.ts';
import { depositAddresses } from '../../custody/index.ts';
import { withRecords } from '../records.ts';
import { otherTokensJob } from './other-tokens.ts';
import { allAddressesJob, expectedAddressesJob } from './watcher.ts';

const running = new AbortController().signal;

test('a hundred addresses cost one call, and their round a twentieth of the budget', async () => {
  let calls = 0;
  const wrapTransport =
    (node: Transport): Transport =>
    (request) => {
      if (request.method === 'getMultipleAccounts') calls += 1;
      return node(request);
    };
  const hunch = await ownHunch({ wrapTransport, env: { HUNCH_RPC_CALLS_PER_MONTH: '1000000' } });
  await hunch.running!.stopJobs();
  const [ann, bob, sender] = [await hunch.signUp(), await hunch.signUp(), await hunch.wallet()];
  const unexpected = await addressOf(ann);
  const rows = depositAddresses(hunch.deps.db);
  const sample = (await rows.findOneAndUpdate({}, { lookedAt: 1, askedAt: 0 }).lean())!;
  const others = Array.from({ length: 999 }, () => bs58.encode(randomBytes(32)));
  await rows.insertMany(
    others.map((_id) => ({ ...sample, _id, askedAt: 0 })),
    { lean: true },
  );

  const parts = withRecords(hunch.deps);
  const jobs = [expectedAddressesJob(parts), allAddressesJob(parts)];
  async function runUntil(isDone: () => Promise<boolean>, stepMs: number): Promise<number> {
    let elapsed = 0;
    for (calls = 0; !(await isDone()); elapsed += stepMs) {
      hunch.advanceClock(stepMs);
      for (const job of jobs) await job.run(running);
    }
    return elapsed;
  }

  // The last of a thousand. A hundred times as many addresses take a hundred times as long.
  await payAll(sender, { [unexpected]: usd(5) });
  const roundMs = await runUntil(async () => (await ann.cash()) > 0n, 9_000);
  expect(calls).toBe(10);
  expect(roundMs).toBeLessThan(9 * MINUTE);
  expect(((calls - 1) * 31 * DAY) / (roundMs - 9_000)).toBeLessThan(51_000);
  expect(100 * roundMs).toBeLessThan(15 * HOUR);

  const expected = await addressOf(bob);
  await jobs[0]!.run(running);
  await payAll(sender, { [expected]: usd(5) });
  expect(await runUntil(async () => (await bob.cash()) > 0n, 2_000)).toBeLessThanOrEqual(4_000);
});

test('another token, or SOL, is shown to operators and never credited', async () => {
  const hunch = await ownHunch();
  const [operator, ann, sender] = [
    await hunch.operator(),
    await hunch.signUp(),
    await hunch.wallet(),
  ];
  const address = await addressOf(ann);
  const mint = await sender.createToken(usd(20));
  await sender.transfer(address, usd(12.5), {
    mint,
    before: [sender.openTokenAccount(address, mint)],
  });
  const listed = () => operator.call('GET /api/operator/other-tokens');
  await expect
    .poll(listed, { timeout: 30_000 })
    .toMatchObject([{ address, mint, amount: '12.5', handle: ann.user.handle }]);

  await hunch.running!.stopJobs();
  const { deps } = hunch;
  await deps.chain.practice!.fund(address, 0n);
  hunch.advanceClock(MINUTE);
  await otherTokensJob({ ...deps, chain: { ...deps.chain, cluster: 'devnet' } }).run(running);
  expect(await listed()).toMatchObject([{ mint: null, amount: '1' }, { mint }]);
  expect([await ann.cash(), await hunch.audit()]).toEqual([0n, []]);
});
