import { z } from 'zod';
import { MAX_LENGTH } from '../limits.ts';
import { FREQUENCIES, HOLDS } from '../markets/recurrence.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  noContent,
  nothing,
  oneOf,
  requiredText,
  resourceId,
  timestamp,
} from './fields.ts';
import { timeZoneName } from './import.ts';
import { marketEndpoints, newOutcome, outcomeList } from './markets.ts';

const reason = requiredText(MAX_LENGTH.reason);
const onTemplate = z.object({ templateId: resourceId, reason });
const { id, title, description, rules, category, tags, liquidity } =
  marketEndpoints.createMarket.input.shape;
const outcomes = outcomeList(newOutcome);

const templateView = z.object({
  id: z.string(),
  owner: z.string().describe('The handle of the operator whose cash pays'),
  title: z.string(),
  liquidity: decimal,
  frequency: z.enum(FREQUENCIES),
  firstEnd: z.string(),
  timeZone: z.string(),
  paused: z.boolean(),
  hold: z.enum(HOLDS).nullable().describe('Why it opens nothing'),
  next: z.object({ title: z.string(), opensAt: timestamp, endDate: timestamp }),
  openedCount: z.number(),
  lastMarketId: z.string().nullable(),
});
export type TemplateView = z.infer<typeof templateView>;

export const recurringEndpoints = {
  listTemplates: endpoint({
    route: 'GET /api/operator/recurring',
    access: 'operator',
    summary: 'The templates of recurring markets, newest first',
    input: nothing,
    output: z.array(templateView),
  }),
  createTemplate: endpoint({
    route: 'POST /api/operator/recurring',
    access: 'operator',
    summary: 'Open a market from your own cash each day, week or month, as the one before ends',
    input: z.object({
      id,
      title: title.describe(
        'It and the other texts take {date}, {start}, {weekday}, {month}, {year} and {time}',
      ),
      description,
      rules,
      category,
      tags,
      liquidity,
      outcomes,
      frequency: oneOf(FREQUENCIES),
      firstEnd: z.iso
        .datetime({
          local: true,
          precision: -1,
          error: 'must be a date and time, such as 2030-01-31T17:00',
        })
        .refine((time) => !time.endsWith('Z'), 'must name no zone, which timeZone gives')
        .describe("When the first market ends, by the zone's clocks"),
      timeZone: timeZoneName,
      reason,
    }),
    output: templateView,
    rateLimit: 'writes',
    inBlockedCountry: 'refused',
    repeat: 'ledger',
  }),
  pauseTemplate: endpoint({
    route: 'POST /api/operator/recurring/:templateId/pause',
    access: 'operator',
    summary: 'Stop a template from opening markets. Those that are open go on',
    input: onTemplate,
    output: templateView,
    rateLimit: 'writes',
  }),
  resumeTemplate: endpoint({
    route: 'POST /api/operator/recurring/:templateId/resume',
    access: 'operator',
    summary: 'Let a template of your own open markets again',
    input: onTemplate,
    output: templateView,
    rateLimit: 'writes',
    inBlockedCountry: 'refused',
  }),
  deleteTemplate: endpoint({
    route: 'POST /api/operator/recurring/:templateId/delete',
    access: 'operator',
    summary: 'End a template for good. The markets that are open go on',
    input: onTemplate,
    output: noContent,
    rateLimit: 'writes',
  }),
};
