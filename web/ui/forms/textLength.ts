import { formatCount } from '../text/format.ts';

/** As the server counts: trimmed, in code points. Counting graphemes would pass what it refuses. */
export function lengthOf(text: string): number {
  return Array.from(text.trim()).length;
}

/** Why a text cannot be sent. It may be empty unless there is a message for that. */
export function textProblem(text: string, limit: number, ifEmpty?: string): string | undefined {
  const excess = lengthOf(text) - limit;
  if (excess <= 0) return lengthOf(text) === 0 ? ifEmpty : undefined;
  return `Keep this to ${formatCount(limit)} characters. It is ${formatCount(excess)} over.`;
}
