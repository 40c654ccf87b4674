import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { toDecimal } from '../money.ts';
import { checkProof, leafNode, parentNode, type SumNode } from './sum-tree.ts';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const ANN = { id: 'a1', email: 'ann@example.com' };
const BOB = { id: 'b2', email: 'bob@example.com' };

const leaf = (owner: typeof ANN, sum: bigint) =>
  leafNode(sha256, { edition: 7, owner, piece: 0, salt: 'salt', sum });
const published = ({ hash, sum }: SumNode) => ({ edition: 7, hash, total: toDecimal(sum) });
const piece = (sum: bigint, side: 'left' | 'right', other: SumNode) => ({
  salt: 'salt',
  sum: String(sum),
  path: [{ side, hash: other.hash, sum: String(other.sum) }],
});

const [ann, bob] = [leaf(ANN, 30n), leaf(BOB, 50n)];
const root = published(parentNode(sha256, ann, bob));
const annsPiece = piece(30n, 'right', bob);
const FALSE = { is: 'false' };

test('the hashes are those that the docs spell out', () => {
  expect(ann.hash).toBe(sha256('["hunch-leaf",7,"a1","ann@example.com",0,"salt","30"]'));
  expect(root.hash).toBe(sha256(`["hunch-node","${ann.hash}","30","${bob.hash}","50"]`));
});

test('an honest proof gives the balance, from either side, and an empty one gives none', () => {
  expect(checkProof(sha256, root, ANN, [annsPiece])).toEqual({ is: 'included', balance: 30n });
  expect(checkProof(sha256, root, BOB, [piece(50n, 'left', ann)])).toMatchObject({ balance: 50n });
  expect(checkProof(sha256, root, ANN, [])).toEqual({ is: 'absent' });
});

test('a total of only the larger balance cannot be shown to both traders', () => {
  const understated = { ...root, total: toDecimal(50n) };
  const toAnn = piece(30n, 'right', { ...bob, sum: 20n });
  expect(checkProof(sha256, understated, ANN, [toAnn])).toMatchObject(FALSE);
  expect(checkProof(sha256, understated, ANN, [annsPiece])).toMatchObject(FALSE);
});

test('a neighbour with a negative sum is refused, although the hashes agree', () => {
  const ghost = leaf(BOB, -25n);
  const cooked = published(parentNode(sha256, ann, ghost));
  expect(checkProof(sha256, cooked, ANN, [piece(30n, 'right', ghost)])).toEqual({
    is: 'false',
    why: expect.stringContaining('negative'),
  });
});

test('one leaf serves neither two traders with one id, nor twice, nor another edition', () => {
  expect(checkProof(sha256, root, { ...BOB, id: ANN.id }, [annsPiece])).toMatchObject(FALSE);
  expect(checkProof(sha256, root, ANN, [annsPiece, annsPiece])).toMatchObject(FALSE);
  expect(checkProof(sha256, { ...root, edition: 8 }, ANN, [annsPiece])).toMatchObject(FALSE);
});

test.each(['31', '030', '3e1', '0x1e', ' 30', ''])('the sum "%s" is refused', (sum) => {
  expect(checkProof(sha256, root, ANN, [{ ...annsPiece, sum }])).toMatchObject(FALSE);
});
