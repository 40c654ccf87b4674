import type { Job } from '../../../platform/async/jobs.ts';
import { HunchError, type ErrorCode } from '../../../shared/errors.ts';
import { formatDollars } from '../../../shared/format.ts';
import { fillDates, nextOccurrence, type Hold } from '../../../shared/markets/recurrence.ts';
import { consolePath } from '../../../shared/operator-queues.ts';
import { isClosed, ownControl } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { isOperator } from '../../identity/index.ts';
import { notify } from '../../notifications/index.ts';
import { hold, openOccurrence } from './commands.ts';
import { templates, type TemplateRow } from './tables.ts';

export const RECURRING_JOB = 'open-recurring-markets';

type Setback = Exclude<Hold, 'by_operator'>;

const SETBACKS: Partial<Record<ErrorCode, Setback>> = {
  insufficient_cash: 'short_of_cash',
  account_suspended: 'suspended',
  self_excluded: 'self_excluded',
  account_closed: 'not_operator',
};

/** A pause outlasts its cause, so that spending never starts again unasked. */
const WHY_PAUSED = {
  suspended: 'Your account is suspended.',
  self_excluded: 'You are taking a break.',
  not_operator: 'You are no longer an operator.',
};

async function tryToOpen(
  deps: Deps,
  template: TemplateRow,
  occurrence: number,
): Promise<Setback | undefined> {
  if (!(await isOperator(deps.db, template.ownerId))) return 'not_operator';
  try {
    await deps.ledger.submit(openOccurrence(template, occurrence));
    return undefined;
  } catch (error) {
    if (!(error instanceof HunchError)) throw error;
    const setback = SETBACKS[error.code];
    if (setback || error.code === 'trading_halted') return setback;
    throw error;
  }
}

async function tell(
  deps: Deps,
  template: TemplateRow,
  occurrence: number,
  setback: Setback,
): Promise<void> {
  const { _id, ownerId, terms, schedule } = template;
  const needs = { rows: [ownControl(ownerId)] };
  if (await deps.ledger.read({ needs, look: (view) => isClosed(view, ownerId) })) return;
  const news =
    setback === 'short_of_cash'
      ? {
          title: 'A recurring market is waiting for cash',
          body: `It needs ${formatDollars(terms.liquidity)}. It opens by itself once you have that, until an hour before its end.`,
        }
      : {
          title: 'A recurring market was paused',
          body: `${WHY_PAUSED[setback]} It opens no more markets, and spends nothing, unless you resume it.`,
        };
  await notify(deps, {
    ...news,
    accountId: ownerId,
    kind: 'operator',
    key: `recurring:${_id}:${occurrence}:${setback}`,
    subject: fillDates(terms.title, schedule, occurrence),
    path: setback === 'not_operator' ? '/portfolio' : consolePath('recurring'),
    email: true,
  });
}

export async function openIfDue(deps: Deps, template: TemplateRow): Promise<void> {
  if (template.status !== 'active' || template.dueAt > deps.now()) return;
  const occurrence = nextOccurrence(template.schedule, template.nextOccurrence, deps.now());
  const setback = await tryToOpen(deps, template, occurrence);
  if (!setback) return;
  // Told first: once it is paused, nothing would come back to it after a crash.
  await tell(deps, template, occurrence, setback);
  if (template.hold !== setback) await deps.ledger.submit(hold(template, setback));
}

/** The longest overdue first, since an owner's cash may not reach to all. */
export async function openDueMarkets(deps: Deps): Promise<void> {
  const due = await templates
    .model(deps.db)
    .find({ status: 'active', dueAt: { $lte: deps.now() } })
    .sort('dueAt')
    .lean();
  const failures: unknown[] = [];
  for (const template of due) {
    await openIfDue(deps, template).catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}

export function recurringJob(deps: Deps): Job {
  return { name: RECURRING_JOB, everyMs: 10_000, run: () => openDueMarkets(deps) };
}
