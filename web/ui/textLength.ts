/** As the server counts: trimmed, with an emoji as one character. */
export function lengthOf(text: string): number {
  return Array.from(text.trim()).length;
}

/** Why a text cannot be sent. It may be empty unless there is a message for that. */
export function textProblem(text: string, limit: number, ifEmpty?: string): string | undefined {
  const excess = lengthOf(text) - limit;
  if (excess <= 0) return lengthOf(text) === 0 ? ifEmpty : undefined;
  const count = (value: number): string => value.toLocaleString('en-US');
  return `Keep this to ${count(limit)} characters. It is ${count(excess)} over.`;
}
