import { expect, test } from 'vitest';
import { faultyHunch } from '../../testing/faulty-hunch.ts';
import { usd } from '../../testing/hunch.ts';
import { unreachable } from '../../testing/node-faults.ts';

const DUST = 80;

test('dust is read in parallel and after a real deposit, and is counted without being listed', async () => {
  const { faults, hunch, operator, ann, wallet } = await faultyHunch();
  const { chain, wake } = hunch.deps;
  const stranger = await hunch.wallet();
  faults.set('getSignaturesForAddress', unreachable);
  const specks: string[] = [];
  while (specks.length < DUST)
    specks.push(await chain.practice!.deposit(1n, `dust ${specks.length}`));
  const unowned = await stranger.transfer(chain.depositAddress, usd(7));
  const real = await ann.pay(wallet, usd(1));

  const sent: unknown[] = [...specks, unowned, real];
  const asked: unknown[] = [];
  const reads = { open: 0, most: 0 };
  faults.heal();
  faults.set('getTransaction', async (request, truth) => {
    // The treasury's own approval may be read as well.
    if (sent.includes(request.params[0])) asked.push(request.params[0]);
    reads.most = Math.max(reads.most, (reads.open += 1));
    return truth(request).finally(() => (reads.open -= 1));
  });
  wake('watch-deposits');
  await expect
    .poll(() => operator.call('GET /api/operator/treasury'))
    .toMatchObject({ suspense: '7.00008' });

  expect(asked.indexOf(real)).toBe(0);
  expect(reads.most).toBe(8);
  expect(asked).toHaveLength(DUST + 2);
  expect(await ann.cash()).toBe(usd(51));
  expect(await operator.call('GET /api/operator/suspense')).toMatchObject([
    { txSignature: unowned },
  ]);
  expect(await operator.call('GET /api/operator/workload')).toMatchObject({
    suspense: 1,
    dust: { count: DUST, amount: '0.00008' },
  });
  const dust = await operator.call('GET /api/operator/suspense', { dust: true, limit: 100 });
  expect(dust).toHaveLength(DUST);
  const { onChain, owed } = await ann.call('GET /api/reserves');
  expect(onChain).toBe(owed);
  expect(await hunch.audit()).toEqual([]);
});
