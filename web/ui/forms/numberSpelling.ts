// How people write numbers around the world, brought to the one form that `parseMicros` reads.

/** The zeros of the Arabic, Persian, Devanagari, Bengali, Thai and Burmese keypads. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0x1040];
/** Marks that only ever group digits. */
const SPACING = /(?<=\d)[\s'’٬](?=\d{3}(?!\d))/g;
/** In threes, or in twos before the last three as in India, and then perhaps the other mark. */
const GROUPED =
  /^(?<whole>[1-9]\d{0,2}(?<mark>[.,])(?:\d{2,3}\k<mark>)*\d{3})(?:(?!\k<mark>)[.,](?<fraction>\d*))?$/;
const THOUSANDS_OR_DECIMALS = /^[1-9]\d{0,2}[.,]\d{3}$/;

function toAsciiDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  const zero = ZEROS.find((each) => code >= each && code <= each + 9);
  return zero === undefined ? digit : String(code - zero);
}

const writesDecimalComma = (locale?: string): boolean => (0.5).toLocaleString(locale).includes(',');

/**
 * What typed text can mean, with a point for decimals and no grouping. There is a second, smaller
 * reading only for `1.234` or `1,234` where decimals take a comma: Hunch writes them the other way
 * round, and that reader may be following either habit.
 */
export function readingsOf(typed: string, locale?: string): [string, string?] {
  const text = typed
    .normalize('NFKC')
    .replace(/\p{Nd}/gu, toAsciiDigit)
    .replace(/^\s*\$|\$\s*$/, '')
    .replace(/[٫。]/, '.')
    .trim();
  const unspaced = text.replace(SPACING, '');
  const asDecimals = unspaced.replaceAll(',', '.');
  const { whole, fraction } = (unspaced === text && GROUPED.exec(text)?.groups) || {};
  if (whole === undefined) return [asDecimals];

  const asThousands = whole.replace(/\D/g, '') + (fraction ? `.${fraction}` : '');
  if (!THOUSANDS_OR_DECIMALS.test(text)) return [asThousands];
  if (writesDecimalComma(locale)) return [asThousands, asDecimals];
  return [text.includes(',') ? asThousands : asDecimals];
}
