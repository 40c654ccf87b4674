// Builds the tree in pages of about 256 leaves. A secret seed says on which page a leaf lies, so
// a proof reads two pages and needs no index of accounts, and no step sorts the whole tree.
import { createHmac, hash, randomBytes } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { leafNode, parentNode, type Owner, type SumNode } from '../../shared/custody/sum-tree.ts';
import { at } from '../../shared/invariant.ts';
import type { Micros } from '../../shared/money.ts';
import type { ReserveProofView } from '../../shared/views.ts';

type Piece = ReserveProofView['pieces'][number];

export interface Page {
  /** In base64: each leaf's hash and its sum, in the order of the hashes. */
  leaves: string;
  /** From the page's own root to the tree's. */
  path: Piece['path'];
}

export interface TreeKey {
  edition: number;
  seed: string;
  pageCount: number;
}

const OWNERS_PER_PAGE = 128;
const HASH_BYTES = 32;
const LEAF_BYTES = HASH_BYTES + 8;

export const sha256 = (text: string): string => hash('sha256', text);

export function newTreeKey(edition: number, owners: number): TreeKey {
  const pageCount = Math.ceil((owners + 1) / OWNERS_PER_PAGE);
  return { edition, seed: randomBytes(32).toString('hex'), pageCount };
}

/** Each balance is cut in two at a random point, so that no neighbour sees the whole of one. */
function drawFor(
  { seed, pageCount }: TreeKey,
  ownerId: string,
): { places: { salt: string; page: number }[]; cut: bigint } {
  const random = createHmac('sha512', seed).update(ownerId).digest();
  const places = [0, 20].map((start) => ({
    salt: random.toString('hex', start, start + 16),
    page: random.readUInt32BE(start + 16) % pageCount,
  }));
  return { places, cut: random.readBigUInt64BE(40) };
}

export function pagesOf(key: TreeKey, ownerId: string): number[] {
  return drawFor(key, ownerId).places.map(({ page }) => page);
}

function pack({ hash, sum }: SumNode): string {
  const bytes = Buffer.allocUnsafe(LEAF_BYTES);
  bytes.write(hash, 'hex');
  bytes.writeBigUInt64BE(sum, HASH_BYTES);
  return bytes.toString('latin1');
}

function unpack(leaves: string): SumNode[] {
  const bytes = Buffer.from(leaves, 'base64');
  return Array.from({ length: bytes.length / LEAF_BYTES }, (_, index) => ({
    hash: bytes.toString('hex', index * LEAF_BYTES, index * LEAF_BYTES + HASH_BYTES),
    sum: bytes.readBigUInt64BE(index * LEAF_BYTES + HASH_BYTES),
  }));
}

/** From the nodes given up to their root. One with no partner rises as it is. */
function levelsAbove(nodes: SumNode[]): SumNode[][] {
  if (nodes.length === 1) return [nodes];
  const parents = Array.from({ length: Math.ceil(nodes.length / 2) }, (_, index) => {
    const [left, right] = [at(nodes, 2 * index), nodes[2 * index + 1]];
    return right ? parentNode(sha256, left, right) : left;
  });
  return [nodes, ...levelsAbove(parents)];
}

const rootOf = (levels: SumNode[][]): SumNode => at(at(levels, levels.length - 1), 0);

function pathFrom(levels: SumNode[][], index: number): Piece['path'] {
  return levels.flatMap((level, height) => {
    const own = index >> height;
    const other = level[own ^ 1];
    if (!other) return [];
    return { side: own % 2 === 0 ? 'right' : 'left', hash: other.hash, sum: String(other.sum) };
  });
}

export class TreeBuilder {
  private readonly leavesByPage: string[][];

  constructor(private readonly key: TreeKey) {
    // An empty leaf on each page, so that no page is without a root.
    const blank = (): string => pack({ hash: randomBytes(HASH_BYTES).toString('hex'), sum: 0n });
    this.leavesByPage = Array.from({ length: key.pageCount }, () => [blank()]);
  }

  add(owner: Owner, balance: Micros): void {
    if (balance === 0n) return;
    const { edition } = this.key;
    const { places, cut } = drawFor(this.key, owner.id);
    const first = balance > 1n ? 1n + (cut % (balance - 1n)) : 0n;
    for (const [piece, { salt, page }] of places.entries()) {
      const sum = piece === 0 ? first : balance - first;
      at(this.leavesByPage, page).push(
        pack(leafNode(sha256, { edition, owner, piece, salt, sum })),
      );
    }
  }

  /** Lets other work run after each page. */
  async finish(): Promise<{ root: SumNode; pages: Page[] }> {
    const packed: string[] = [];
    const tops: SumNode[] = [];
    for (const page of this.leavesByPage) {
      const leaves = Buffer.from(page.splice(0).sort().join(''), 'latin1').toString('base64');
      packed.push(leaves);
      tops.push(rootOf(levelsAbove(unpack(leaves))));
      await nextTurn();
    }
    const levels = levelsAbove(tops);
    const pages = packed.map((leaves, number) => ({ leaves, path: pathFrom(levels, number) }));
    return { root: rootOf(levels), pages };
  }
}

/** `pages` are those that `pagesOf` names, in its order. */
export function piecesOf(key: TreeKey, owner: Owner, pages: Page[]): Piece[] {
  const { edition } = key;
  return drawFor(key, owner.id).places.flatMap(({ salt }, piece) => {
    const page = at(pages, piece);
    const leaves = unpack(page.leaves);
    const index = leaves.findIndex(
      ({ hash, sum }) => hash === leafNode(sha256, { edition, owner, piece, salt, sum }).hash,
    );
    if (index < 0) return [];
    const path = [...pathFrom(levelsAbove(leaves), index), ...page.path];
    return { salt, sum: String(at(leaves, index).sum), path };
  });
}
