// Field types that the endpoints share. A message that begins in lower case continues the field's
// name ("amount cannot be negative"); any other stands by itself.
import bs58 from 'bs58';
import { z } from 'zod';
import { MAX_LENGTH, MAX_PAGE_SIZE } from '../limits.ts';
import { visibleText } from '../markets/visible-text.ts';
import { ONE, parseMicros, TICK, toDecimal, type Micros } from '../money.ts';

export const nothing = z.object({});
export const noContent = z.null();
export const decimal = z.string().meta({ format: 'decimal', pattern: '^-?\\d+(\\.\\d{1,6})?$' });
export const timestamp = z.string().meta({ format: 'date-time' });

type MicrosField = z.ZodType<Micros, string | number>;

export const micros: MicrosField = z
  .union([z.string().meta({ format: 'decimal' }), z.number()], {
    error: ({ input }) => (input === undefined ? 'is required' : 'must be a number, such as 12.50'),
  })
  .transform((input, context) => {
    const parsed = parseMicros(input);
    if (parsed.ok) return parsed.value;
    context.issues.push({ code: 'custom', message: parsed.problem, input });
    return z.NEVER;
  });

export function microsAtLeast(minimum: Micros): MicrosField {
  return micros.refine((value) => value >= minimum, `must be at least ${toDecimal(minimum)}`);
}

export const positiveMicros = micros.refine((value) => value > 0n, 'must be more than 0');
export const fraction = micros.refine((value) => value <= ONE, 'must be between 0 and 1');
export const tickPrice = micros
  .refine((price) => price > 0n && price < ONE, 'must be from 0.001 to 0.999')
  .refine((price) => price % TICK === 0n, 'must be a multiple of 0.001');

// NUL and half of a surrogate pair would not come back from the database as they went in.
const UNSTORABLE = /[\0\p{Surrogate}]/u;

export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .refine(
      // Counts an emoji as one character, as the person who typed it does.
      (value) => value.length <= maxLength || Array.from(value).length <= maxLength,
      `must be at most ${maxLength.toLocaleString('en-US')} characters long`,
    )
    .refine((value) => !UNSTORABLE.test(value), 'holds a character that is not text')
    .meta({ maxLength });
}

export function requiredText(maxLength: number): z.ZodString {
  return text(maxLength).min(1, 'is required');
}

/** For a market's question and its outcomes. */
export function requiredVisibleText(maxLength: number): z.ZodString {
  return text(maxLength).overwrite(visibleText).min(1, 'is required');
}

export const requestId = requiredText(MAX_LENGTH.id).describe(
  'Chosen by you, and unique within the account, so that a retry cannot act twice',
);
export const resourceId = requiredText(2 * MAX_LENGTH.id);
export const outcomeIdOrName = requiredText(MAX_LENGTH.outcomeName).describe(
  "An outcome's id, or its name in any letter case",
);

export const marketVersion = z
  .union([z.number(), z.string()])
  .pipe(z.coerce.number<number | string>('must be a whole number').int().min(1))
  .optional()
  .describe("The market's `version` as you read it. Any other is refused with `market_changed`");

/** One of a fixed set of words, in any letter case. */
export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word, Word> {
  const spell = (input: Word): unknown =>
    typeof input === 'string'
      ? words.find((word) => word.toLowerCase() === input.trim().toLowerCase())
      : input;
  return z.preprocess(spell, z.enum(words, `must be one of: ${words.join(', ')}`));
}

/** For a field that answers give as null when it is absent, so that it can be sent back so. */
export function optionalOrNull<Out, In>(
  field: z.ZodType<Out, In>,
): z.ZodOptional<z.ZodType<Out | undefined, In | null>> {
  return field
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

/** A boolean, or its spelling in a query. */
export const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false');

export const instant = z.iso
  .datetime({ offset: true, error: 'must be a time with its zone, such as 2027-01-05T17:00:00Z' })
  .transform((value) => new Date(value))
  // Its zone can carry it into a year that ISO 8601 does not write with four digits.
  .refine((time) => time.getUTCFullYear() <= 9999, 'must be before the year 10000');

function base58Of(bytes: number, message: string): z.ZodString {
  return z
    .string()
    .trim()
    .refine((value) => value.length <= 2 * bytes && bs58.decodeUnsafe(value)?.length === bytes, {
      error: message,
    });
}

export const solanaAddress = base58Of(32, 'must be a Solana address: 32 bytes in base58');
export const solanaSignature = base58Of(64, 'must be a signature: 64 bytes in base58');
/** One transaction can make several deposits, which a colon and their token account tell apart. */
export const depositId = z
  .string()
  .trim()
  .refine((text) => {
    const [signature, ...tokenAccount] = text.split(':');
    const isSignature = solanaSignature.safeParse(signature).success;
    return isSignature && z.array(solanaAddress).max(1).safeParse(tokenAccount).success;
  }, 'must be a signature, as the list of transfers in suspense gives it');

export function pageSize(byDefault: number): z.ZodDefault<z.ZodType<number, number | string>> {
  const message = `must be a whole number from 1 to ${MAX_PAGE_SIZE}`;
  return z.coerce
    .number<number | string>(message)
    .int(message)
    .min(1, message)
    .max(MAX_PAGE_SIZE, message)
    .default(byDefault);
}

export const paging = {
  limit: pageSize(100),
  cursor: text(400).optional().describe('From the `Link` header of the page before'),
};
