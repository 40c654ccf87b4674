import { createHash } from 'node:crypto';
import { Types } from 'mongoose';

/** 24 hexadecimal digits that sort by the second of their making. */
export function newId(): string {
  return new Types.ObjectId().toHexString();
}

/** An id that is the same for the same parts, so that a repeated command names the same thing. */
export function derivedId(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24);
}
