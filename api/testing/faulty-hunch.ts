import { onTestFinished } from 'vitest';
import { MINUTE } from '../shared/time.ts';
import { ownHunch } from './hunch.ts';
import { NodeFaults } from './node-faults.ts';
import { withdrawer } from './withdrawer.ts';

const CHAIN_JOBS = ['watch-deposits', 'pay-withdrawals', 'check-reserves', 'tend-freeze'];
const TICK_MS = 200;

/** A Hunch of the test's own behind a faulty node, with an operator and a trader who has $50. */
export async function faultyHunch() {
  const faults = new NodeFaults();
  const env = { HUNCH_LOG_LEVEL: 'silent' };
  const hunch = await ownHunch({ env, wrapTransport: faults.wrapTransport });
  const [operator, trader] = await Promise.all([hunch.operator(), withdrawer(hunch)]);
  const { chain } = hunch.deps;

  /** From now on each tick is a minute by Hunch's clock, and its jobs do not pause. */
  function hurry(...otherJobs: string[]): void {
    const timer = setInterval(() => {
      hunch.advanceClock(MINUTE);
      for (const job of [...CHAIN_JOBS, ...otherJobs]) hunch.deps.wake(job);
    }, TICK_MS);
    onTestFinished(() => clearInterval(timer));
  }

  return {
    ...trader,
    faults,
    hunch,
    operator,
    hurry,
    slot: async () => (await chain.rpc.finalizedBlock()).absoluteSlot,
    expireBlockhashes: () => chain.practice!.local!.advance(151),
    freeze: async () => (await hunch.visitor.call('GET /api/site')).freeze,
    notices: async () => (await operator.call('GET /api/notices', {})).map(({ title }) => title),
  };
}
