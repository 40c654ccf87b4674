import { requireRightClock } from '../features/controls/index.ts';
import type { Deps } from '../features/deps.ts';
import { findUserByEmail, isOperator } from '../features/identity/index.ts';
import * as markets from '../features/markets/index.ts';
import { validate } from '../http/validation.ts';
import { newId } from '../platform/ids.ts';
import { UnreadableError } from '../platform/sheets/unreadable.ts';
import { StartupError } from '../platform/startup-error.ts';
import { openDeps } from '../services.ts';
import { importEndpoints, type ImportPreview } from '../shared/endpoints/import.ts';
import { ERROR_STATUS, HunchError } from '../shared/errors.ts';
import { formatDollars } from '../shared/format.ts';
import { MAX_IMPORT_BYTES } from '../shared/markets/import.ts';
import { fromDecimal, toDecimal } from '../shared/money.ts';
import { inUtc } from '../shared/time.ts';
import { withExistingHunch } from './attach.ts';
import { readInputFile } from './input-file.ts';
import type { Invocation } from './invocation.ts';
import { count, report } from './output.ts';

const DATE_RULES = importEndpoints.previewImport.input.omit({ file: true });

function describe(market: ImportPreview['markets'][number]): string {
  const { row, title, category, tags, endDate, outcomes } = market;
  const price = market.isNew ? formatDollars(market.liquidity) : 'already imported';
  const odds = outcomes.map(
    ({ name, probability }) => `${name} ${toDecimal(fromDecimal(probability) * 100n)}%`,
  );
  const filed = [category.name, ...tags.map((tag) => `#${tag}`)].join(' ');
  return [
    `Row ${row}: ${title} (${price})`,
    `  ${filed}, ends ${inUtc(Date.parse(endDate))}`,
    `  ${odds.join(', ')}${market.oddsAdjusted ? ' (adjusted)' : ''}`,
  ].join('\n');
}

async function run(deps: Deps, { options }: Invocation, bytes: Buffer): Promise<string[]> {
  const { db } = deps;
  const email = String(options.as).trim();
  const creator = await findUserByEmail(db, email);
  if (!creator) throw new HunchError('not_found', `No account has the e-mail address "${email}".`);
  await markets.requireMayCreate(deps, creator.id);
  const dates = validate(DATE_RULES, {
    timeZone: options['time-zone'],
    dateOrder: options['date-order'],
  });

  await requireRightClock(deps);
  const { preview, planned } = await markets.prepareImport(deps, creator.id, bytes, dates);
  for (const part of preview.ignored) report(`Not read: ${part}`);
  if (preview.problems.length > 0) {
    const lines = preview.problems.map(markets.describeProblem);
    throw new UnreadableError([`It has ${count(lines.length, 'problem')}.`, ...lines].join('\n'));
  }
  const skipped = (rows: number): string[] =>
    rows > 0 ? [`Skipped ${count(rows, 'market')} that an earlier import opened.`] : [];

  if (options['dry-run']) {
    console.log(preview.markets.map(describe).join('\n'));
    if (preview.refusal) throw new HunchError('forbidden', preview.refusal);
    const fresh = preview.markets.filter(({ isNew }) => isNew).length;
    return [
      `Would open ${count(fresh, 'market')} for ${formatDollars(preview.cost)}. Nothing was changed.`,
      ...skipped(planned.length - fresh),
    ];
  }
  const reason = (await isOperator(db, creator.id)) ? 'By command.' : undefined;
  const idempotency = { key: `import:${newId()}`, request: {} };
  const result = await markets.importMarkets(deps, creator.id, planned, { reason, idempotency });
  return [
    `Opened ${count(result.opened, 'market')} for ${formatDollars(result.cost)}.`,
    ...skipped(result.skipped),
  ];
}

export async function importMarkets(invocation: Invocation, file: string): Promise<void> {
  const bytes = await readInputFile(file, MAX_IMPORT_BYTES);
  try {
    const summary = await withExistingHunch(invocation, async (_db, settings) => {
      const { deps, close } = await openDeps(settings);
      return run(deps, invocation, bytes).finally(close);
    });
    console.log(summary.join('\n'));
  } catch (error) {
    if (error instanceof HunchError && ERROR_STATUS[error.code] >= 500) {
      throw new StartupError(`${error.message} Run it again: no market can open twice.`);
    }
    if (!(error instanceof HunchError || error instanceof UnreadableError)) throw error;
    throw new StartupError(`Nothing was imported from ${file}. ${error.message}`);
  }
}
