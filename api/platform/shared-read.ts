import { LRUCache } from 'lru-cache';
import { inTurns } from './in-turns.ts';

/** So many callers in a row get a read of their own. The allowance grows back with time. */
export const FRESH_READS = 100;
const REFILL_EVERY_MS = 200;
/** The oldest that an answer can be once the allowance is spent. */
export const SHARED_FOR_MS = 200;

/**
 * For a costly answer that is the same for everyone. While few ask, each is given a read that began
 * after they asked. A crowd is given the last one, frozen so that it is also serialised only once.
 */
export function sharedRead<Key extends string | number, Answer extends object>(
  read: (key: Key) => Promise<Answer>,
  maxKeys: number,
  elapsed = (): number => performance.now(),
): (key: Key) => Promise<Answer> {
  function readerOf(key: Key): () => Promise<Answer> {
    let last: { answer: Promise<Answer>; askedAt: number } | undefined;
    let allowance = FRESH_READS;
    let countedAt = elapsed();
    const readInTurn = inTurns(async () => Object.freeze(await read(key)));

    return () => {
      const now = elapsed();
      allowance = Math.min(allowance + (now - countedAt) / REFILL_EVERY_MS, FRESH_READS);
      countedAt = now;
      if (last && allowance < 1 && now - last.askedAt < SHARED_FOR_MS) return last.answer;
      allowance = Math.max(allowance - 1, 0);
      last = { answer: readInTurn(), askedAt: now };
      return last.answer;
    };
  }

  const readers = new LRUCache<Key, () => Promise<Answer>>({ max: maxKeys, memoMethod: readerOf });
  return (key) => readers.memo(key)();
}
