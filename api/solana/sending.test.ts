import { expect, test } from 'vitest';
import { Rpc } from './rpc.ts';
import { fatesOf } from './sending.ts';
import { METHOD_NOT_FOUND, type RpcReply } from './transport.ts';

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
    if (method === 'getFirstAvailableBlock') return Promise.resolve({ result: 0 });
    const result = method === 'getEpochInfo' ? { absoluteSlot: 500, blockHeight } : statuses;
    return Promise.resolve({ result });
  });
  expect(await fatesOf(rpc, [SENT])).toMatchObject([{ is }]);
  expect(asked.slice(0, 2)).toEqual([
    ['getEpochInfo', { commitment: 'finalized' }],
    ['getSignatureStatuses', { searchTransactionHistory: true }],
  ]);
});

test.each([
  [{ result: 300 }, 'expired'],
  [{ result: 301 }, 'undecided'],
  [{ error: METHOD_NOT_FOUND }, 'expired'],
])(
  'when the node says of its oldest block %j, a late and unseen transaction is %s',
  async (oldest, is) => {
    const replies: Record<string, RpcReply> = {
      getEpochInfo: { result: { absoluteSlot: 500, blockHeight: 101 } },
      getSignatureStatuses: { result: { context: { slot: 500 }, value: [null] } },
      getFirstAvailableBlock: oldest,
    };
    const rpc = new Rpc(({ method }) => Promise.resolve(replies[method]!));
    expect(await fatesOf(rpc, [SENT])).toEqual([{ is }]);
  },
);
