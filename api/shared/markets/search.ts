// Letters that Unicode does not split into a base letter and an accent.
const PLAIN_SPELLING: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
};

/** The distinct words of a text, without case, accents or the commas inside numbers. */
export function searchWords(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|(?<=\d),(?=\d)/gu, '')
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN_SPELLING[letter] ?? letter);
  return [...new Set(plain.match(/[\p{L}\p{N}]+/gu))];
}
