// Once a day the treasury writes a root of the reserves to the chain. The transaction names an
// address that follows from the treasury and the day, so a reader finds every such memo of that day
// without being told where to look.
import bs58 from 'bs58';
import type { ReserveRootView } from '../views.ts';
import type { Sha256 } from './sum-tree.ts';

export type WrittenRoot = Pick<ReserveRootView, 'edition' | 'hash' | 'total' | 'ledgerHead'>;

/** The most transactions of one day's address that the relay lists. */
export const MOST_LISTED = 10;

const MEMO = /hunch-root:(\d+):([\da-f]{64}):(\d+(?:\.\d{1,6})?):(\d+):([\da-f]*)/g;

export function rootMemo({ edition, hash, total, ledgerHead }: WrittenRoot): string {
  return ['hunch-root', edition, hash, total, ledgerHead.seq, ledgerHead.hash].join(':');
}

/** All of them, since one transaction can carry several memos. */
export function rootsInMemo(text: string): WrittenRoot[] {
  return [...text.matchAll(MEMO)].map(([, edition, hash = '', total = '', seq, head = '']) => ({
    edition: Number(edition),
    hash,
    total,
    ledgerHead: { seq: Number(seq), hash: head },
  }));
}

/** `day` is a date in UTC, such as 2030-01-31. Nobody has this address's key. */
export function memoAddress(sha256: Sha256, treasury: string, day: string): string {
  const bytes = sha256(`hunch-root:${treasury}:${day}`).match(/../g) ?? [];
  return bs58.encode(bytes.map((byte) => parseInt(byte, 16)));
}
