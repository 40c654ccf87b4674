import { expect, test } from 'vitest';
import { rootMemo } from '#shared/custody/root-memo';
import { answer, renderUi, screen, seeText } from '../../testing/render.tsx';
import { RootOnChain } from './RootOnChain.tsx';

const memoOf = (digit: string) =>
  rootMemo({
    edition: 3,
    hash: digit.repeat(64),
    total: '12.5',
    ledgerHead: { seq: 1, hash: 'a' },
  });

/** Each transaction is its signer and a root's digit. */
function show(transactions: [signer: string | null, digit: string][]) {
  const listed = transactions.map(([, digit], signature) => ({
    signature: String(signature),
    err: null,
    memo: `[150] ${memoOf(digit)}`,
  }));
  function transaction(signature: unknown) {
    const [signer] = transactions[Number(signature)]!;
    const message = { accountKeys: [signer, 'treasury'], header: { numRequiredSignatures: 1 } };
    return signer && { transaction: { message } };
  }
  answer({
    'GET /api/reserves/memo': {
      memo: { day: '2030-01-31', treasury: 'treasury', edition: 3, txSignature: '0' },
    },
    'POST /api/solana/rpc': ({ method, params = [] }) => ({
      jsonrpc: '2.0',
      id: 1,
      result: method === 'getTransaction' ? transaction(params[0]) : listed,
    }),
  });
  renderUi(<RootOnChain />);
}

test("a stranger's memo does not count, and the treasury may repeat itself", async () => {
  show([
    ['stranger', 'b'],
    ['treasury', 'a'],
    ['treasury', 'a'],
  ]);
  await seeText('a'.repeat(64));
  expect(screen.queryByRole('status')).toBeNull();
});

test.for<[string, Parameters<typeof show>[0]]>([
  [
    'wrote different roots',
    [
      ['treasury', 'a'],
      ['treasury', 'b'],
    ],
  ],
  ['shows no root', [['stranger', 'a']]],
  [
    'could be read',
    [
      ['treasury', 'a'],
      [null, 'b'],
    ],
  ],
  ['could be read', Array.from({ length: 10 }, () => ['treasury', 'a'])],
])('no root is shown, and the page says "%s"', async ([finding, transactions]) => {
  show(transactions);
  await seeText(finding);
  expect(screen.queryByText('a'.repeat(64))).toBeNull();
});
