import { z } from 'zod';
import { MAX_LENGTH } from '../limits.ts';
import { visibleText } from '../markets/visible-text.ts';
import {
  ACCENT_PROBLEM,
  LINK_PROBLEM,
  LOOK_LIMITS,
  spellAccent,
  spellLink,
} from '../venue/look.ts';
import { endpoint } from './endpoint.ts';
import { requiredText, text } from './fields.ts';

const pair = z.tuple([z.string(), z.string()]).readonly();

export const lookView = z.object({
  name: z.string().describe("The venue's name"),
  headline: z.string().nullable(),
  accent: z.string().nullable(),
  palette: z
    .object({
      solid: pair,
      emphasized: pair,
      contrast: pair,
      subtle: pair,
      muted: pair,
      fg: pair,
      border: pair,
    })
    .nullable()
    .describe("The accent's shades, each for the light mode and then the dark"),
  logoUrl: z.string().nullable().describe('A small picture, as a `data:` URL'),
  links: z.array(z.object({ label: z.string(), url: z.string() })),
  lookVersion: z.string().describe('Changes whenever the name or the rest of the look does'),
});

const oneLine = (maxLength: number): z.ZodString =>
  text(maxLength).overwrite((value) => visibleText(value).replace(/\s+/g, ' '));

const accent = text(20)
  .refine((typed) => typed === '' || spellAccent(typed), ACCENT_PROBLEM)
  .overwrite((typed) => spellAccent(typed) ?? typed);

const linkUrl = text(LOOK_LIMITS.url)
  .refine(spellLink, LINK_PROBLEM)
  .overwrite((typed) => spellLink(typed) ?? typed);

/** Null and empty text both clear a field. */
const clearable = (field: z.ZodString): z.ZodOptional<z.ZodType<string | null, string | null>> =>
  field
    .nullable()
    .transform((value) => value || null)
    .optional();

export const venueEndpoints = {
  setVenue: endpoint({
    route: 'PUT /api/operator/venue',
    access: 'operator',
    summary: "Set the venue's name and look. A field left out stays as it is, and null clears it",
    input: z.object({
      name: oneLine(LOOK_LIMITS.name).min(1, 'is required'),
      headline: clearable(oneLine(LOOK_LIMITS.headline)),
      accent: clearable(accent),
      logoId: clearable(text(2 * MAX_LENGTH.id)).describe(
        'From `POST /api/images`, with the shape `whole`',
      ),
      links: z
        .array(z.object({ label: oneLine(LOOK_LIMITS.label).min(1, 'is required'), url: linkUrl }))
        .max(LOOK_LIMITS.links, `must be at most ${LOOK_LIMITS.links}`)
        .optional(),
      reason: requiredText(MAX_LENGTH.reason),
    }),
    output: lookView,
  }),
};
