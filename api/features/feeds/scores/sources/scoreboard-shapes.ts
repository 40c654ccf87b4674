// ESPN documents none of this, so each game is checked by itself and every line is optional.
import { z } from 'zod';
import { requiredText } from '../../../../shared/endpoints/fields.ts';
import { MAX_LENGTH } from '../../../../shared/limits.ts';
import { TEAM_SIDES } from '../../../../shared/markets/sports.ts';

/** ESPN leaves out the seconds. */
const ZONED_TIME = /^20\d\d-\d\d-\d\d[T ]\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:?\d\d)$/;

/** Leaves out the items that cannot be read. */
function usableOnes<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(ifUsable(item))
    .catch([])
    .transform((items) => items.filter((each) => each !== undefined));
}

function ifUsable<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.optional().catch(undefined);
}

const word = z.union([z.string().trim(), z.number().transform(String)]);
const points = ifUsable(word.pipe(z.string().regex(/^\d{1,3}$/)).transform(Number));
const color = ifUsable(z.string().regex(/^[\da-f]{6}$/i));
const signedNumber = word.pipe(z.string().regex(/^[+-]?\d+(\.\d+)?$/)).transform(Number);
const moneyline = ifUsable(z.union([z.literal('EVEN').transform(() => 100), signedNumber]));
const closingLine = ifUsable(z.object({ close: z.object({ odds: moneyline }) }));

const oddsShape = z.object({
  details: ifUsable(z.string().max(40)),
  spread: ifUsable(signedNumber),
  homeTeamOdds: ifUsable(z.object({ moneyLine: moneyline })),
  awayTeamOdds: ifUsable(z.object({ moneyLine: moneyline })),
  drawOdds: ifUsable(z.object({ moneyLine: moneyline })),
  moneyline: ifUsable(z.object({ home: closingLine, away: closingLine, draw: closingLine })),
});

const competitorShape = z.object({
  homeAway: z.enum(TEAM_SIDES),
  score: points,
  shootoutScore: points,
  winner: ifUsable(z.boolean()),
  records: ifUsable(z.array(z.object({ type: ifUsable(word), summary: ifUsable(word) }))),
  team: z.object({
    id: ifUsable(word),
    abbreviation: requiredText(12),
    displayName: requiredText(MAX_LENGTH.outcomeName - 20),
    isActive: ifUsable(z.boolean()),
    color,
    alternateColor: color,
    logo: ifUsable(z.url().max(300)),
  }),
});

const incidentShape = z.object({
  scoringPlay: ifUsable(z.boolean()),
  shootout: ifUsable(z.boolean()),
  clock: ifUsable(z.object({ displayValue: z.string() })),
  team: ifUsable(z.object({ id: word })),
});

const competitionShape = z.object({
  timeValid: ifUsable(z.boolean()),
  competitors: z.array(competitorShape).length(2),
  odds: usableOnes(oddsShape),
  notes: usableOnes(z.object({ headline: z.string() })),
  details: usableOnes(incidentShape),
});

export const eventShape = z.object({
  id: word.pipe(z.string().regex(/^[\w-]{1,40}$/)),
  date: z.string().regex(ZONED_TIME).transform(Date.parse).pipe(z.number()),
  status: z.object({
    period: ifUsable(z.int().min(0).max(99)),
    type: z.object({
      name: z.string().max(60),
      state: z.string(),
      completed: z.boolean(),
      detail: ifUsable(z.string()),
    }),
  }),
  competitions: z.tuple([competitionShape], z.unknown()),
});

export const labelled = z.object({ id: ifUsable(word), uid: ifUsable(word), slug: ifUsable(word) });
export const boardShape = z.object({
  leagues: ifUsable(z.array(labelled)),
  events: z.array(z.unknown()),
});

export type Competitor = z.infer<typeof competitorShape>;
export type Status = z.infer<typeof eventShape>['status'];
export type Incident = z.infer<typeof incidentShape>;
export type Odds = z.infer<typeof oddsShape>;
export type Board = z.infer<typeof boardShape>;
