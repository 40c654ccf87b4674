import type { z } from 'zod';
import type { ExchangeCommand } from '../../../exchange/index.ts';
import { byCallerId, rowKey, type Command, type LedgerView } from '../../../ledger/index.ts';
import { derivedId } from '../../../platform/ids.ts';
import type { recurringEndpoints } from '../../../shared/endpoints/recurring.ts';
import {
  invalidField,
  isRefusal,
  refuse,
  refuseField,
  type Refusal,
} from '../../../shared/errors.ts';
import { MAX_LENGTH } from '../../../shared/limits.ts';
import * as recurrence from '../../../shared/markets/recurrence.ts';
import { DAY } from '../../../shared/time.ts';
import {
  openingNeeds,
  openingRefusal,
  openMarkets,
  planMarket,
  type PlannedMarket,
} from '../create.ts';
import { templates, type TemplateRow } from './tables.ts';

export type NewTemplate = z.output<typeof recurringEndpoints.createTemplate.input>;
type Change = Partial<Omit<TemplateRow, '_id'>>;

const TEXTS = ['title', 'description', 'rules'] as const;
const FIRST_END_WITHIN = 366 * DAY;
export const NO_SUCH_TEMPLATE = refuse('not_found', 'There is no such recurring market.');

export const templateIdFor = (ownerId: string, requestId: string): string =>
  derivedId('template', ownerId, requestId);

function planOccurrence(
  { _id, terms, schedule }: Pick<TemplateRow, '_id' | 'terms' | 'schedule'>,
  occurrence: number,
): PlannedMarket {
  const fill = (text: string): string => recurrence.fillDates(text, schedule, occurrence);
  return planMarket(derivedId('occurrence', _id, String(occurrence)), {
    ...terms,
    title: fill(terms.title),
    description: fill(terms.description),
    rules: fill(terms.rules),
    endDate: new Date(recurrence.endOf(schedule, occurrence)),
  });
}

function checkPlaceholders(terms: TemplateRow['terms']): void {
  for (const field of TEXTS) {
    const unknown = recurrence.unknownPlaceholderIn(terms[field]);
    if (unknown) {
      throw invalidField(field, `${unknown} is not one of ${recurrence.PLACEHOLDERS.join(', ')}.`);
    }
    if (Array.from(recurrence.longestFilled(terms[field])).length > MAX_LENGTH[field]) {
      throw invalidField(
        field,
        `With its dates, ${field} could pass ${MAX_LENGTH[field]} characters.`,
      );
    }
  }
}

/** An account that is suspended, closed or on a break cannot set spending in motion. */
function ownerRefusal(view: LedgerView, ownerId: string): Refusal | undefined {
  const refusal = openingRefusal(view, ownerId, []);
  return refusal?.refused === 'trading_halted' ? undefined : refusal;
}

/** Answers with its id. It opens nothing by itself: `openOccurrence` does. */
export function createTemplate(
  ownerId: string,
  input: NewTemplate,
  hasRoom: boolean,
): Command<string> {
  const { id, reason, frequency, firstEnd, timeZone, ...terms } = input;
  const schedule = { frequency, firstEnd, timeZone };
  const template = { _id: templateIdFor(ownerId, id), terms, schedule };
  checkPlaceholders(terms);
  const { closesAt } = planOccurrence(template, 0).opening;

  return {
    kind: 'create_template',
    idempotency: byCallerId(ownerId, id, input),
    needs: openingNeeds(ownerId, []),
    decide(draft) {
      const left = closesAt - draft.now;
      if (left < recurrence.LEAST_TIME_OPEN || left > FIRST_END_WITHIN) {
        return refuseField('firstEnd', 'The first market must end in an hour to a year from now.');
      }
      if (!hasRoom) {
        const most = `There can be at most ${recurrence.MAX_TEMPLATES} recurring markets.`;
        return refuse('limit_reached', `${most} Delete one first.`);
      }
      const refusal = ownerRefusal(draft, ownerId);
      if (refusal) return refusal;
      draft.insert(templates, {
        ...template,
        ownerId,
        status: 'active',
        hold: null,
        nextOccurrence: 0,
        dueAt: recurrence.startOf(schedule, 0),
        openedCount: 0,
        lastMarketId: null,
        createdAt: draft.now,
      });
      return template._id;
    },
  };
}

function changeTemplate(
  { _id, ownerId }: TemplateRow,
  change: (template: TemplateRow, view: LedgerView) => Change | Refusal | undefined,
): Command<null> {
  return {
    kind: 'change_template',
    needs: openingNeeds(ownerId, [], [rowKey(templates, _id)]),
    decide(draft) {
      const template = draft.get(templates, _id);
      if (!template || template.status === 'deleted') return NO_SUCH_TEMPLATE;
      const changed = change(template, draft);
      if (isRefusal(changed)) return changed;
      if (changed) draft.update(templates, _id, changed);
      return null;
    },
  };
}

/** One that is paused already keeps its cause. */
export function hold(template: TemplateRow, cause: recurrence.Hold): Command<null> {
  const status = cause === 'short_of_cash' ? 'active' : 'paused';
  return changeTemplate(template, (now) =>
    now.status === 'active' ? { status, hold: cause } : undefined,
  );
}

export function resume(template: TemplateRow, operatorId: string): Command<null> {
  return changeTemplate(template, ({ ownerId }, view) => {
    if (operatorId !== ownerId)
      return refuse('forbidden', 'Only the operator who pays for it can resume it.');
    return ownerRefusal(view, ownerId) ?? { status: 'active', hold: null };
  });
}

export function remove(template: TemplateRow): Command<null> {
  return changeTemplate(template, () => ({ status: 'deleted' }));
}

/** Opens this occurrence if it is due, or else waits for it. It is safe to repeat, in any process. */
export function openOccurrence(template: TemplateRow, occurrence: number): ExchangeCommand<null> {
  const { _id, ownerId, schedule } = template;
  const planned = planOccurrence(template, occurrence);
  const { id: marketId, closesAt } = planned.opening;
  const opensAt = recurrence.startOf(schedule, occurrence);
  return {
    kind: 'open_occurrence',
    needs: openingNeeds(ownerId, [marketId], [rowKey(templates, _id)]),
    decide(draft) {
      const current = draft.get(templates, _id);
      if (current?.status !== 'active' || current.nextOccurrence > occurrence) return null;
      if (opensAt > draft.now) {
        draft.update(templates, _id, { nextOccurrence: occurrence, dueAt: opensAt });
        return null;
      }
      const refusal = openMarkets(draft, ownerId, [planned]);
      if (refusal) return refusal;
      draft.update(templates, _id, {
        hold: null,
        nextOccurrence: occurrence + 1,
        dueAt: closesAt,
        openedCount: current.openedCount + 1,
        lastMarketId: marketId,
      });
      return null;
    },
  };
}
