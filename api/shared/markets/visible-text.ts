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

/** Cyrillic and Greek letters, by the Latin one that they pass for in either case. */
const LOOK_ALIKES: Record<string, string> = {
  a: 'аα',
  b: 'вьβ',
  c: 'с',
  d: 'ԁ',
  e: 'еε',
  h: 'нһη',
  i: 'іιı',
  j: 'јϳ',
  k: 'кκ',
  l: 'ӏ',
  m: 'мμ',
  n: 'ν',
  o: 'оο',
  p: 'рρ',
  q: 'ԛ',
  s: 'ѕ',
  t: 'тτ',
  v: 'ѵ',
  w: 'ԝѡ',
  x: 'хχ',
  y: 'уүυγ',
  z: 'ζ',
};
/** These pass for another letter than their other case does, or would be lost in normalising. */
const LOOK_ALIKES_AS_WRITTEN: Record<string, string> = { c: 'ϲϹ', i: 'Ӏ', n: 'η', u: 'υ', v: 'ν' };

function latinizer(lookAlikes: Record<string, string>): (text: string) => string {
  const latinOf = new Map(
    Object.entries(lookAlikes).flatMap(([latin, others]) =>
      Array.from(others, (other) => [other, latin] as const),
    ),
  );
  return (text) => text.replace(/\P{ASCII}/gu, (letter) => latinOf.get(letter) ?? letter);
}

const toLatin = /* @__PURE__ */ latinizer(LOOK_ALIKES);
const toLatinAsWritten = /* @__PURE__ */ latinizer(LOOK_ALIKES_AS_WRITTEN);

/** The same for two visible texts that differ only by case, spacing, width, shaping or alphabet. */
export function appearanceOf(text: string): string {
  const unshaped = text.replace(/\p{VS}|\p{Join_Control}/gu, '').normalize('NFD');
  const plain = toLatinAsWritten(unshaped).normalize('NFKD').toLowerCase();
  return toLatin(plain).replace(/\s+/g, ' ').trim();
}
