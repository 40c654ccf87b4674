import { expect, test } from 'vitest';
import { Rpc } from './rpc.ts';
import { fatesOf } from './sending.ts';

const SENT = { signature: 'signature', base64: '', signedAtSlot: 300, lastValidBlockHeight: 100 };
const final = { slot: 7, err: null, confirmationStatus: 'finalized' };

test.each([
  ['unseen in its last valid block', 100, 500, null, 'undecided'],
  ['unseen after its last valid block', 101, 500, null, 'expired'],
  ['unseen by a node that is behind', 101, 499, null, 'undecided'],
  ['seen but not final', 101, 500, { ...final, confirmationStatus: 'confirmed' }, 'undecided'],
  [
    'failed but not final',
    101,
    500,
    { slot: 7, err: 'x', confirmationStatus: 'processed' },
    'undecided',
  ],
  ['final with an error', 50, 500, { ...final, err: 'x' }, 'failed'],
  ['final', 101, 500, final, 'landed'],
])('the fate of a transaction that is %s', async (_, blockHeight, slot, status, is) => {
  const asked: unknown[] = [];
  const rpc = new Rpc(({ method, params }) => {
    asked.push([method, params.at(-1)]);
    const statuses = { context: { slot }, value: [status] };
    const result = method === 'getEpochInfo' ? { absoluteSlot: 500, blockHeight } : statuses;
    return Promise.resolve({ result });
  });
  expect(await fatesOf(rpc, [SENT])).toMatchObject([{ is }]);
  expect(asked).toEqual([
    ['getEpochInfo', { commitment: 'finalized' }],
    ['getSignatureStatuses', { searchTransactionHistory: true }],
  ]);
});
