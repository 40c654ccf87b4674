// Reads what a trader has sent to support, and an operator has pasted as it came.

export const MAX_PASTED_LENGTH = 500;

/** What a mail program or a chat puts in, and nobody sees. */
const visible = (pasted: string): string =>
  pasted
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim();

/** Alone, in an explorer's link, in a sentence, or broken over lines. */
function base58In(pasted: string, shortest: number, longest: number): string[] {
  const run = new RegExp(`(?<![\\w@])[1-9A-HJ-NP-Za-km-z]{${shortest},${longest}}(?![\\w@])`, 'g');
  const text = visible(pasted);
  return [...new Set(text.match(run) ?? text.replace(/\s+/g, '').match(run) ?? [])];
}

/** Texts of a signature's shape. Whether one decodes to 64 bytes is for the caller to check. */
export const signaturesIn = (pasted: string): string[] => base58In(pasted, 84, 88);

export const addressesIn = (pasted: string): string[] => base58In(pasted, 32, 44);

/** A handle or an e-mail address, whole or begun, without what stood around it. */
export function nameIn(pasted: string): string {
  const text = visible(pasted).toLowerCase();
  const inLink = /\/u\/@?([\w-]+)/.exec(text)?.[1];
  const email = /[^\s<>()"“”:,;]+@[^\s<>()"“”,;?]+/.exec(text)?.[0];
  return (inLink ?? email ?? text).replace(/^["'“‘(@]+|["'”’).,]+$/g, '');
}
