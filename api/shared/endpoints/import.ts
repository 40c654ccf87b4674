import { z } from 'zod';
import { MAX_LENGTH } from '../limits.ts';
import { DATE_ORDERS, MAX_IMPORT_BYTES } from '../markets/import.ts';
import { findTimeZone } from '../markets/time-zones.ts';
import { endpoint } from './endpoint.ts';
import { decimal, nothing, oneOf, requestId, requiredText, timestamp } from './fields.ts';
import { categoryView } from './markets.ts';

export const timeZoneName = requiredText(MAX_LENGTH.id)
  .refine(findTimeZone, 'must be a time zone, such as UTC or Europe/Lisbon')
  .overwrite((name) => findTimeZone(name) ?? name);

const sheet = z.object({
  file: z.base64('must be the bytes of a CSV file, in base64'),
  timeZone: timeZoneName.default('UTC').describe('Of the end dates that name no zone'),
  dateOrder: oneOf(DATE_ORDERS).optional().describe('For dates such as 1/2/2030'),
});
/** Base64 takes four bytes for three. */
const maxBodyBytes = MAX_IMPORT_BYTES * 1.5;

const importPreview = z.object({
  markets: z.array(
    z.object({
      row: z.number().describe('As a spreadsheet numbers it'),
      id: z.string(),
      isNew: z.boolean().describe('False if an earlier import opened this question and end date'),
      title: z.string(),
      description: z.string(),
      rules: z.string(),
      category: categoryView,
      tags: z.array(z.string()),
      endDate: timestamp,
      liquidity: decimal,
      outcomes: z.array(z.object({ name: z.string(), probability: decimal })),
      oddsAdjusted: z.boolean().describe('They were scaled to 100%, or raised to 0.1%'),
    }),
  ),
  problems: z.array(
    z.object({ row: z.number(), column: z.string(), value: z.string(), message: z.string() }),
  ),
  ignored: z.array(z.string()).describe('The columns and rows that were not read'),
  cost: decimal.describe('The liquidity of the new markets'),
  refusal: z.string().nullable().describe('Why the account cannot pay for them now'),
});
export type ImportPreview = z.infer<typeof importPreview>;

const importResult = z.object({ opened: z.number(), skipped: z.number(), cost: decimal });
export type ImportResult = z.infer<typeof importResult>;

export const importEndpoints = {
  importTemplate: endpoint({
    route: 'GET /api/operator/imports/template',
    access: 'operator',
    summary: 'A CSV file with the columns of an import, and two examples',
    input: nothing,
    output: z.string(),
    download: 'text/csv',
  }),
  previewImport: endpoint({
    route: 'POST /api/operator/imports/preview',
    access: 'operator',
    summary: 'Read a spreadsheet of markets, and say what it would open and cost',
    input: sheet,
    output: importPreview,
    rateLimit: 'exports',
    repeat: 'harmless',
    maxBodyBytes,
  }),
  importMarkets: endpoint({
    route: 'POST /api/operator/imports',
    access: 'operator',
    summary: 'Open every new market of a spreadsheet from your own cash, or else none',
    input: sheet.extend({ id: requestId, reason: requiredText(MAX_LENGTH.reason) }),
    output: importResult,
    rateLimit: 'exports',
    inBlockedCountry: 'refused',
    repeat: 'ledger',
    maxBodyBytes,
  }),
};
