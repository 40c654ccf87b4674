// Text that is read as it is stored, so that nothing hides in a question or an outcome's name.

/** The flags of England, Scotland and Wales are spelt with invisible tags. */
const REGIONAL_FLAG = /\u{1F3F4}[\u{E0061}-\u{E007A}]{5}\u{E007F}/u;
/** Emoji, and scripts such as Persian and Sinhala, are shaped by what follows a character. */
const SHAPED = /(?![\p{Script=Latin}\p{DI}])[\p{L}\p{M}\p{Emoji}](?:\p{VS}|\p{Join_Control}){1,2}/u;
/** U+2800 is the blank of Braille. */
const INVISIBLE = /(?![\t\n\r])[\p{DI}\p{Cc}\u2800\uFFF9-\uFFFB]/u;
const KEPT_OR_DROPPED = new RegExp(
  `(${REGIONAL_FLAG.source}|${SHAPED.source})|${INVISIBLE.source}`,
  'gu',
);

/** Drops invisible characters, those that turn the direction of writing among them. */
export function visibleText(text: string): string {
  return text.replace(KEPT_OR_DROPPED, '$1').trim();
}

/** The same for two visible texts that differ only by case, spacing, width or shaping. */
export function appearanceOf(text: string): string {
  const unshaped = text.replace(/\p{VS}|\p{Join_Control}/gu, '').normalize('NFKC');
  return unshaped.replace(/\s+/g, ' ').trim().toLowerCase();
}
