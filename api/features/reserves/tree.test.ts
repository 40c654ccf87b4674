import { expect, test } from 'vitest';
import { checkProof } from '../../shared/custody/sum-tree.ts';
import { sum, toDecimal } from '../../shared/money.ts';
import { newTreeKey, pagesOf, piecesOf, sha256, TreeBuilder } from './tree.ts';

const ownerOf = (index: number) => ({ id: `id-${index}`, email: `${index}@example.com` });

async function build(balances: bigint[], expectedOwners = balances.length) {
  const key = newTreeKey(1, expectedOwners);
  const tree = new TreeBuilder(key);
  for (const [index, balance] of balances.entries()) tree.add(ownerOf(index), balance);
  const { root, pages } = await tree.finish();
  const published = { edition: 1, hash: root.hash, total: toDecimal(root.sum) };

  function prove(index: number) {
    const owner = ownerOf(index);
    const own = pagesOf(key, owner.id).map((number) => pages[number]!);
    const pieces = piecesOf(key, owner, own);
    return { pieces, verdict: checkProof(sha256, published, owner, pieces) };
  }
  return { root, prove };
}

test.each([
  [0, 0],
  [1, 1],
  [3, 700],
  [300, 300],
])('a tree of %i balances, made for %i, sums and proves them', async (count, expected) => {
  const balances = Array.from({ length: count }, (_, index) => 1n + BigInt(index) ** 6n);
  const { root, prove } = await build(balances, expected);
  expect(root.sum).toBe(sum(balances));
  for (const [index, balance] of [...balances.entries()].filter(([each]) => each % 7 < 2)) {
    expect(prove(index).verdict).toEqual({ is: 'included', balance });
  }
  expect(prove(count).verdict).toEqual({ is: 'absent' });
});

test('no leaf is a whole balance, and two trees of the same books share nothing', async () => {
  const balances = Array.from({ length: 20 }, () => 10n ** 15n);
  const trees = [await build(balances), await build(balances)];
  const pieces = trees.flatMap(({ prove }) => balances.flatMap((_, index) => prove(index).pieces));

  expect(pieces).toHaveLength(80);
  expect(new Set(pieces.map(({ salt }) => salt)).size).toBe(80);
  expect(new Set(pieces.map((piece) => piece.sum)).size).toBe(80);
  expect(pieces.map((piece) => piece.sum)).not.toContain(String(10n ** 15n));
  const placeOf = ({ path }: (typeof pieces)[number]) => path.map(({ side }) => side).join();
  expect(pieces.slice(0, 40).map(placeOf)).not.toEqual(pieces.slice(40).map(placeOf));
});
