import { route, type Route } from '../../../http/route.ts';
import type { Command } from '../../../ledger/index.ts';
import { keyedMutex } from '../../../platform/async/keyed-mutex.ts';
import {
  recurringEndpoints as endpoints,
  type TemplateView,
} from '../../../shared/endpoints/recurring.ts';
import { accepted } from '../../../shared/errors.ts';
import { at } from '../../../shared/invariant.ts';
import * as recurrence from '../../../shared/markets/recurrence.ts';
import { toDecimal } from '../../../shared/money.ts';
import { toIso } from '../../../shared/time.ts';
import { asOperator } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { publicProfiles } from '../../identity/index.ts';
import { requireCategory } from '../categories/read.ts';
import * as commands from './commands.ts';
import { openIfDue } from './job.ts';
import { NOT_DELETED, templates, type TemplateRow } from './tables.ts';

async function present({ db, now }: Deps, rows: TemplateRow[]): Promise<TemplateView[]> {
  const owners = await publicProfiles(
    db,
    rows.map(({ ownerId }) => ownerId),
  );
  return rows.map(({ terms, schedule, ...row }) => {
    const next = recurrence.nextOccurrence(schedule, row.nextOccurrence, now());
    return {
      id: row._id,
      owner: owners.get(row.ownerId)?.handle ?? '',
      title: terms.title,
      liquidity: toDecimal(terms.liquidity),
      ...schedule,
      paused: row.status !== 'active',
      hold: row.hold,
      next: {
        title: recurrence.fillDates(terms.title, schedule, next),
        opensAt: toIso(recurrence.startOf(schedule, next)),
        endDate: toIso(recurrence.endOf(schedule, next)),
      },
      openedCount: row.openedCount,
      lastMarketId: row.lastMarketId,
    };
  });
}

export function recurringRoutes(deps: Deps): Route[] {
  const { db, ledger, log } = deps;
  const rows = templates.model(db);
  const inTurn = keyedMutex();
  const find = async (id: string): Promise<TemplateRow> =>
    accepted((await rows.findById(id).lean()) ?? commands.NO_SUCH_TEMPLATE);
  const view = async (id: string): Promise<TemplateView> =>
    at(await present(deps, [await find(id)]), 0);

  /** So that the answer shows the first market. The job makes up for a failure. */
  async function openAndView(id: string): Promise<TemplateView> {
    await openIfDue(deps, await find(id)).catch((error: unknown) => {
      log.warn({ err: error, templateId: id }, 'A recurring market is left to its job');
    });
    return view(id);
  }

  async function act(
    action: string,
    { user, input }: { user: { id: string }; input: { templateId: string; reason: string } },
    commandFor: (template: TemplateRow) => Command<null>,
  ): Promise<void> {
    const template = await find(input.templateId);
    const logged = { action, target: null, reason: `${template.terms.title}: ${input.reason}` };
    await ledger.submit(asOperator(user.id, logged, commandFor(template)));
  }

  return [
    route(endpoints.listTemplates, async () =>
      present(deps, await rows.find(NOT_DELETED).sort('-createdAt').lean()),
    ),
    route(
      endpoints.createTemplate,
      async ({ user, input }) => {
        await requireCategory(deps, input.category);
        const reason = `${input.title}, ${input.frequency}: ${input.reason}`;
        const logged = { action: 'add_recurring', target: null, amount: input.liquidity, reason };
        // A command cannot count rows, so each request counts once the last has been stored.
        const id = await inTurn(templates.name, async () => {
          const hasRoom = (await rows.countDocuments(NOT_DELETED)) < recurrence.MAX_TEMPLATES;
          const command = commands.createTemplate(user.id, input, hasRoom);
          return ledger.submit(asOperator(user.id, logged, command));
        });
        return openAndView(id);
      },
      ({ user, input }) => view(commands.templateIdFor(user.id, input.id)),
    ),
    route(endpoints.pauseTemplate, async (call) => {
      await act('pause_recurring', call, (template) => commands.hold(template, 'by_operator'));
      return view(call.input.templateId);
    }),
    route(endpoints.resumeTemplate, async (call) => {
      await act('resume_recurring', call, (template) => commands.resume(template, call.user.id));
      return openAndView(call.input.templateId);
    }),
    route(endpoints.deleteTemplate, async (call) => {
      await act('delete_recurring', call, commands.remove);
      return null;
    }),
  ];
}
