import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { memoAddress, rootsInMemo } from '../../shared/custody/root-memo.ts';
import { checkProof } from '../../shared/custody/sum-tree.ts';
import { DAY } from '../../shared/time.ts';
import { ownHunch, usd } from '../../testing/hunch.ts';
import { NodeFaults } from '../../testing/node-faults.ts';
import { rootMemoJob } from './memos.ts';
import { publishRoot } from './publish.ts';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

test('one root a day is written to the chain, and its proofs outlast later roots', async () => {
  const faults = new NodeFaults();
  const hunch = await ownHunch({ wrapTransport: faults.wrapTransport });
  await hunch.running!.stopJobs();
  const { deps } = hunch;
  hunch.advanceClock(DAY - (deps.now() % DAY));
  const ann = await hunch.signUp({ cash: usd(25) });
  const run = () => rootMemoJob(deps).run(new AbortController().signal);
  async function rootsOnChain() {
    const { memo } = await hunch.visitor.call('GET /api/reserves/memo');
    const address = memoAddress(sha256, deps.chain.depositAddress, memo!.day);
    const listed = await deps.chain.rpc.signaturesFor(address, { limit: 10 });
    return listed.flatMap((entry) => (entry.err ? [] : rootsInMemo(entry.memo!)));
  }

  await publishRoot(deps);
  const [{ hash, ledgerHead } = { hash: '', ledgerHead: {} }] = await ann.call(
    'GET /api/reserves/roots',
    {},
  );
  faults.set('sendTransaction', () => ({ result: 'accepted' }));
  await run();
  expect(await hunch.visitor.call('GET /api/reserves/memo')).toEqual({ memo: null });
  faults.heal();
  deps.chain.practice!.local!.advance(151);

  for (let later = 0; later < 3; later += 1) {
    await ann.deposit(usd(1));
    await publishRoot(deps);
    await Promise.all([run(), run()]);
  }
  const written = await rootsOnChain();
  expect(written).toMatchObject([{ hash, ledgerHead, total: '25' }]);
  const { pieces } = await ann.call('GET /api/reserves/proof', { root: 'on_chain' });
  expect(checkProof(sha256, written[0]!, ann.user, pieces)).toEqual({
    is: 'included',
    balance: usd(25),
  });

  hunch.advanceClock(DAY);
  await run();
  await run();
  expect(await rootsOnChain()).toMatchObject([{ total: '28' }]);
  expect(await hunch.audit()).toEqual([]);
});
