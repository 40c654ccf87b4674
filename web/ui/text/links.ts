import { find } from 'linkifyjs';

export interface TextPiece {
  text: string;
  isLink: boolean;
}

/**
 * Only http and https, to a host in plain ASCII with no user before it: a look-alike letter or
 * `https://bank.example@thief.example` would lead elsewhere than it seems to.
 */
const PLAIN_ORIGIN = /^https?:\/\/[a-z\d.-]+(:\d+)?([/?#]|$)/i;
/** Such as the mark that turns the rest of a line around. */
const INVISIBLE = /\p{Cf}/u;

/** Quotes, tags and the punctuation of other scripts, which linkify would take into an address. */
const CLOSING_MARKS = /[<>"“”«»。，、」）]|[’…](?!\p{L})/gu;

/** Cuts a text at its web addresses. Joined again, the pieces are the text. */
export function splitLinks(text: string): TextPiece[] {
  const pieces: TextPiece[] = [];
  let from = 0;
  for (const { value, start, end } of find(text.replace(CLOSING_MARKS, ' '), 'url')) {
    if (!PLAIN_ORIGIN.test(value) || INVISIBLE.test(value)) continue;
    pieces.push({ text: text.slice(from, start), isLink: false }, { text: value, isLink: true });
    from = end;
  }
  return [...pieces, { text: text.slice(from), isLink: false }].filter((piece) => piece.text);
}
