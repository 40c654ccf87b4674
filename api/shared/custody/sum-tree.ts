// The hashes of the Merkle sum tree of what Hunch owes, and the check that a trader makes of it.
// What is hashed is a JSON list whose first word tells a leaf from a node.
import { fromDecimal, type Micros } from '../money.ts';
import type { ReserveProofView, ReserveRootView } from '../views.ts';

/** Of a text's UTF-8, in hexadecimal. The server and the browser each bring their own. */
export type Sha256 = (text: string) => string;

export interface SumNode {
  hash: string;
  sum: Micros;
}

/** Hunch could tell two traders the same id, but each knows that their address is theirs alone. */
export interface Owner {
  id: string;
  email: string;
}

/** One of the pieces into which a balance is cut. */
export interface Leaf {
  edition: number;
  owner: Owner;
  piece: number;
  salt: string;
  sum: Micros;
}

export function leafNode(sha256: Sha256, { edition, owner, piece, salt, sum }: Leaf): SumNode {
  const fields = ['hunch-leaf', edition, owner.id, owner.email, piece, salt, String(sum)];
  return { hash: sha256(JSON.stringify(fields)), sum };
}

/** With only the total in the hash, each child could be told that the other holds less. */
export function parentNode(sha256: Sha256, left: SumNode, right: SumNode): SumNode {
  const fields = ['hunch-node', left.hash, String(left.sum), right.hash, String(right.sum)];
  return { hash: sha256(JSON.stringify(fields)), sum: left.sum + right.sum };
}

export type ProofVerdict =
  { is: 'included'; balance: Micros } | { is: 'absent' } | { is: 'false'; why: string };

type Piece = ReserveProofView['pieces'][number];

/** A sum below zero would cancel other people's balances. */
const WHOLE_NUMBER = /^(0|[1-9]\d{0,29})$/;

function hasHonestSums({ sum, path }: Piece): boolean {
  return [sum, ...path.map((step) => step.sum)].every((each) => WHOLE_NUMBER.test(each));
}

function climb(sha256: Sha256, leaf: SumNode, path: Piece['path']): SumNode {
  return path.reduce((node, { side, hash, sum }) => {
    const other = { hash, sum: BigInt(sum) };
    return side === 'left' ? parentNode(sha256, other, node) : parentNode(sha256, node, other);
  }, leaf);
}

/** It believes nothing in the proof. The root must be the one that everybody is shown. */
export function checkProof(
  sha256: Sha256,
  root: Pick<ReserveRootView, 'edition' | 'hash' | 'total'>,
  owner: Owner,
  pieces: Piece[],
): ProofVerdict {
  if (pieces.length === 0) return { is: 'absent' };
  if (!pieces.every(hasHonestSums)) {
    return { is: 'false', why: 'The proof holds a sum that is negative or not a number.' };
  }

  let balance = 0n;
  for (const [piece, { salt, sum, path }] of pieces.entries()) {
    const leaf = leafNode(sha256, { edition: root.edition, owner, piece, salt, sum: BigInt(sum) });
    const top = climb(sha256, leaf, path);
    if (top.hash !== root.hash) {
      return { is: 'false', why: 'The proof does not lead to the published root.' };
    }
    if (top.sum !== fromDecimal(root.total)) {
      return { is: 'false', why: 'The proof does not add up to the published total.' };
    }
    balance += leaf.sum;
  }
  return { is: 'included', balance };
}
