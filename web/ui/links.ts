export interface TextPiece {
  text: string;
  isLink: boolean;
}

/** Only printable ASCII, so that an address cannot be dressed up with look-alike letters. */
const ADDRESS = /(?<!\w)https?:\/\/[!#-;=?-~]+/gi;

/** Leaves out the punctuation of the sentence, and a bracket that the address did not open. */
function trimEnd(address: string): string {
  const count = (bracket: string): number => address.split(bracket).length;
  const isLoose =
    /[.,;:!?'\]]$/.test(address) || (address.endsWith(')') && count(')') > count('('));
  return isLoose ? trimEnd(address.slice(0, -1)) : address;
}

/** `https://bank.example@thief.example` leads to the second. */
function leadsWhereItSays(address: string): boolean {
  try {
    const { username, password } = new URL(address);
    return username === '' && password === '';
  } catch {
    return false;
  }
}

/** Cuts a text at its web addresses. Joined again, the pieces are the text. */
export function splitLinks(text: string): TextPiece[] {
  const pieces: TextPiece[] = [];
  let from = 0;
  for (const { 0: found, index } of text.matchAll(ADDRESS)) {
    const address = trimEnd(found);
    const runsOn = /^[\p{L}\p{N}]/u.test(text.slice(index + found.length));
    if (runsOn || !leadsWhereItSays(address)) continue;
    pieces.push({ text: text.slice(from, index), isLink: false }, { text: address, isLink: true });
    from = index + address.length;
  }
  return [...pieces, { text: text.slice(from), isLink: false }].filter((piece) => piece.text);
}
