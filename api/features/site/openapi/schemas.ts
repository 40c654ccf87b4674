import { z } from 'zod';
import { userView } from '../../../shared/endpoints/accounts.ts';
import { commentView } from '../../../shared/endpoints/comments.ts';
import { betView, withdrawalView } from '../../../shared/endpoints/funding.ts';
import {
  bookView,
  levelView,
  marketView,
  outcomeView,
  tradeView,
} from '../../../shared/endpoints/markets.ts';
import { fillView, orderView, quoteView } from '../../../shared/endpoints/orders.ts';
import {
  portfolioView,
  positionView,
  transactionView,
} from '../../../shared/endpoints/portfolio.ts';
import { gameView } from '../../../shared/endpoints/sports.ts';
import type { JsonSchema } from '../../../shared/openapi.ts';

/** Described once and referred to, so that a generated client has one type for each. */
const NAMES = new Map<z.core.$ZodType, string>([
  [betView, 'Bet'],
  [bookView, 'Book'],
  [commentView, 'Comment'],
  [fillView, 'Fill'],
  [gameView, 'Game'],
  [levelView, 'Level'],
  [marketView, 'Market'],
  [orderView, 'Order'],
  [outcomeView, 'Outcome'],
  [portfolioView, 'Portfolio'],
  [positionView, 'Position'],
  [quoteView, 'Quote'],
  [tradeView, 'Trade'],
  [transactionView, 'Transaction'],
  [userView, 'User'],
  [withdrawalView, 'Withdrawal'],
]);

function withoutDialect(schema: JsonSchema): JsonSchema {
  const copy = { ...schema };
  delete copy.$schema;
  return copy;
}

export function inputSchema(input: z.ZodType): JsonSchema {
  const schema = z.toJSONSchema(input, {
    io: 'input',
    // Zod leaves these out for a field that it transforms, lest they be in the transformed form.
    override({ zodSchema, jsonSchema }) {
      const { examples } = z.globalRegistry.get(zodSchema) ?? {};
      const byDefault: unknown =
        zodSchema instanceof z.ZodDefault ? zodSchema.def.defaultValue : undefined;
      if (Array.isArray(examples)) jsonSchema.examples = examples;
      if (typeof byDefault === 'string' || typeof byDefault === 'boolean')
        jsonSchema.default = byDefault;
    },
  });
  return withoutDialect(schema);
}

/** `spelledOut` is the one named schema that is not replaced by a reference. */
export function outputSchema(output: z.core.$ZodType, spelledOut?: string): JsonSchema {
  const schema = z.toJSONSchema(output, {
    override({ zodSchema, jsonSchema }) {
      // Later versions add fields, which a client that validates must not refuse.
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      const name = NAMES.get(zodSchema);
      if (name === undefined || name === spelledOut) return;
      for (const keyword of Object.keys(jsonSchema)) Reflect.deleteProperty(jsonSchema, keyword);
      jsonSchema.$ref = `#/components/schemas/${name}`;
    },
  });
  return withoutDialect(schema);
}

export function namedSchemas(): Record<string, JsonSchema> {
  return Object.fromEntries([...NAMES].map(([view, name]) => [name, outputSchema(view, name)]));
}
