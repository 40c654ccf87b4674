import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import type { z } from 'zod';
import { route, type Route } from '../../../http/route.ts';
import { answerToCallerId, byCallerId } from '../../../ledger/index.ts';
import { UnreadableError } from '../../../platform/sheets/unreadable.ts';
import {
  importEndpoints as endpoints,
  type ImportResult,
} from '../../../shared/endpoints/import.ts';
import { invalidField } from '../../../shared/errors.ts';
import { at } from '../../../shared/invariant.ts';
import { OPTIONAL_COLUMNS, REQUIRED_COLUMNS } from '../../../shared/markets/import.ts';
import { DAY, toIso } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { readCategories } from '../categories/read.ts';
import { describeProblem, importMarkets, prepareImport } from './open.ts';

async function template(deps: Deps): Promise<string> {
  const category = at([...(await readCategories(deps))], 0).slug;
  const day = toIso(deps.now() + 30 * DAY).slice(0, 10);
  const examples = [
    {
      title: 'Will the new bridge open on time?',
      rules: 'Yes if the council announces its opening before the end date.',
      category,
      end_date: `${day} 23:59`,
      liquidity: 100,
      odds: '40%',
    },
    {
      title: 'Which design will win the vote?',
      rules: 'The design that the council names as the winner.',
      category,
      end_date: `${day} 17:00`,
      liquidity: 250,
      description: 'Residents vote on a design for the new square.',
      outcomes: 'Garden|Fountain|Other',
      odds: '50%|35%|15%',
      tags: 'council|vote',
    },
  ];
  const columns = [...REQUIRED_COLUMNS, ...OPTIONAL_COLUMNS];
  // Without the mark, Excel would not take it for UTF-8, or save it as that.
  return stringify(examples, { columns, header: true, bom: true });
}

export function importRoutes(deps: Deps): Route[] {
  const { ledger } = deps;

  function prepare(
    userId: string,
    { file, timeZone, dateOrder }: z.output<typeof endpoints.previewImport.input>,
  ): ReturnType<typeof prepareImport> {
    const bytes = Buffer.from(file, 'base64');
    return prepareImport(deps, userId, bytes, { timeZone, dateOrder }).catch((error: unknown) => {
      throw error instanceof UnreadableError ? invalidField('file', error.message) : error;
    });
  }

  return [
    route(endpoints.importTemplate, async () => ({
      filename: 'markets.csv',
      content: Readable.from([await template(deps)]),
    })),
    route(
      endpoints.previewImport,
      async ({ user, input }) => (await prepare(user.id, input)).preview,
    ),
    route(
      endpoints.importMarkets,
      async ({ user, input }) => {
        const { preview, planned } = await prepare(user.id, input);
        const [problem] = preview.problems;
        if (problem) throw invalidField('file', describeProblem(problem));
        const idempotency = byCallerId(user.id, input.id, input);
        return importMarkets(deps, user.id, planned, { reason: input.reason, idempotency });
      },
      ({ user, input }) => answerToCallerId(ledger, user.id, input.id) as Promise<ImportResult>,
    ),
  ];
}
