import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { recurringEndpoints } from '../../../shared/endpoints/recurring.ts';
import { MAX_TEMPLATES } from '../../../shared/markets/recurrence.ts';
import { DAY, HOUR, MINUTE } from '../../../shared/time.ts';
import { PASSWORD, refusal, useHunch, usd, type Trader } from '../../../testing/hunch.ts';
import { demoteOperator, makeOperator } from '../../identity/index.ts';
import { createTemplate } from './commands.ts';
import { openDueMarkets, RECURRING_JOB } from './job.ts';

const hunch = useHunch({ skippedJobs: [RECURRING_JOB] });
const reason = 'A regular.';

/** A daily template whose first market ends in twelve hours. */
async function scene(dollars: number, fields: object = {}) {
  const owner = await hunch.signUp({ cash: usd(dollars) });
  await makeOperator(hunch.deps.db, owner.user.email);
  const tag = randomUUID().slice(0, 8);
  const { id: templateId } = await owner.call('POST /api/operator/recurring', {
    id: 'rain',
    title: 'Rain on {date}?',
    rules: 'From {start} until {time} on {Weekday}.',
    category: 'economics',
    tags: [tag],
    liquidity: '100',
    outcomes: [{ name: 'Yes', probability: '0.3' }, { name: 'No' }],
    frequency: 'daily',
    firstEnd: hunch.timeIn(12 * HOUR).slice(0, 16),
    timeZone: 'UTC',
    reason,
    ...fields,
  });
  return {
    owner,
    opened: () => hunch.visitor.call('GET /api/markets', { tag, sort: 'ending' }),
    act: (verb: 'pause' | 'resume' | 'delete', by: Trader = owner) =>
      by.call(`POST /api/operator/recurring/:templateId/${verb}`, { templateId, reason }),
    view: async () => {
      const all = await (await hunch.operator()).call('GET /api/operator/recurring');
      return all.find(({ id }) => id === templateId);
    },
    told: async () =>
      (await owner.call('GET /api/notices')).filter(({ title }) => title.includes('recurring')),
  };
}

async function pass(time: number) {
  hunch.advanceClock(time);
  await openDueMarkets(hunch.deps);
}

test('each market opens once, as the one before ends, and those that were missed never do', async () => {
  const { owner, opened, view } = await scene(1_000);
  const [first] = await opened();
  const day = new Date(first!.endDate).toLocaleDateString('en-US', {
    dateStyle: 'long',
    timeZone: 'UTC',
  });
  expect(first).toMatchObject({ title: `Rain on ${day}?`, creator: { handle: owner.user.handle } });
  expect([first!.rules.includes('{'), first!.outcomes[0]!.probability]).toEqual([false, '0.3']);

  await pass(11 * HOUR);
  expect(await opened()).toHaveLength(1);
  const sibling = await hunch.sibling({ skippedJobs: [RECURRING_JOB] });
  hunch.advanceClock(HOUR);
  await Promise.all([hunch, sibling, hunch, sibling].map(({ deps }) => openDueMarkets(deps)));
  await sibling.stop();

  await hunch.stop();
  hunch.advanceClock(3 * DAY + HOUR);
  await hunch.start();
  await pass(0);
  await pass(MINUTE);
  const days = (await opened()).map(
    ({ endDate }) => (Date.parse(endDate) - Date.parse(first!.endDate)) / DAY,
  );
  expect(days).toEqual([0, 1, 4]);
  expect([await owner.cash(), (await view())?.openedCount]).toEqual([usd(700), 3]);
});

test('short cash tells the owner once, and is waited out until the last hour', async () => {
  const { owner, opened, view, told } = await scene(50);
  await pass(HOUR);
  expect(await view()).toMatchObject({ paused: false, hold: 'short_of_cash' });
  expect(await told()).toMatchObject([{ body: expect.stringContaining('$100.00') }]);

  await owner.deposit(usd(50));
  await pass(10.5 * HOUR);
  expect(await opened()).toEqual([]);
  await pass(HOUR);
  expect([(await opened()).length, (await view())?.hold]).toEqual([1, null]);
});

test('any operator pauses or deletes it, but only its payer resumes it', async () => {
  const [{ opened, act, view }, other] = [await scene(1_000), await hunch.operator()];
  await act('pause', other);
  await pass(DAY);
  expect(await opened()).toHaveLength(1);
  expect((await refusal(act('resume', other))).code).toBe('forbidden');
  expect(await act('resume')).toMatchObject({ paused: false, openedCount: 2 });

  await act('delete', other);
  await pass(DAY);
  expect([(await opened()).length, await view()]).toEqual([2, undefined]);
  expect((await refusal(act('resume'))).status).toBe(404);
});

test('a break, a suspension or the loss of the role pauses it for longer than they last', async () => {
  const [resting, suspended, demoted] = [
    await scene(1_000),
    await scene(1_000),
    await scene(1_000),
  ];
  const operator = await hunch.operator();
  const account = { accountId: suspended.owner.user.id, reason };
  await resting.owner.call('POST /api/user/limits/exclusion', { days: 1, password: PASSWORD });
  await operator.call('POST /api/operator/accounts/:accountId/suspend', account);
  await demoteOperator(hunch.deps.db, demoted.owner.user.email);
  await pass(13 * HOUR);
  expect((await refusal(resting.act('resume'))).code).toBe('self_excluded');

  await operator.call('POST /api/operator/accounts/:accountId/restore', account);
  await pass(2 * DAY);
  const holds = [];
  for (const { owner, view, told } of [resting, suspended, demoted]) {
    expect([await owner.cash(), (await told()).length]).toEqual([usd(900), 1]);
    holds.push((await view())?.hold);
  }
  expect(holds).toEqual(['self_excluded', 'suspended', 'not_operator']);
});

test('a halt of all trading only delays it', async () => {
  const [{ opened, told }, operator] = [await scene(1_000), await hunch.operator()];
  await operator.call('POST /api/operator/halt', { reason });
  await pass(13 * HOUR);
  expect(await opened()).toHaveLength(1);
  await operator.call('POST /api/operator/resume', { reason });
  await pass(0);
  expect([(await opened()).length, await told()]).toEqual([2, []]);
});

test.each([
  [{ title: 'Rain on {day}?' }, 'title'],
  [{ title: `${'x'.repeat(190)} {date}` }, 'title'],
  [{ firstEnd: '2020-01-01T00:00' }, 'firstEnd'],
  [{ firstEnd: '2040-02-30T00:00' }, 'firstEnd'],
  [{ timeZone: 'EST' }, 'timeZone'],
  [{ outcomes: [{ name: 'A' }, { name: 'a' }] }, 'outcomes'],
])('bad template %# is refused when it is made, and not each day', async (fields, field) => {
  expect(Object.keys((await refusal(scene(0, fields))).fields)).toEqual([field]);
});

test('requests that arrive together do not pass the limit on templates', async () => {
  const operator = await hunch.operator();
  const terms = {
    title: 'Snow on {date}?',
    rules: 'By the weather office.',
    category: 'economics',
    liquidity: '100',
    outcomes: [{ name: 'Yes' }, { name: 'No' }],
    frequency: 'daily' as const,
    firstEnd: hunch.timeIn(30 * DAY).slice(0, 16),
    timeZone: 'UTC',
    reason,
  };
  const list = () => operator.call('GET /api/operator/recurring');
  const all = (length: number) => Array.from({ length }, () => ({ ...terms, id: randomUUID() }));
  await Promise.all(
    all(MAX_TEMPLATES - 1 - (await list()).length).map((each) => {
      const input = recurringEndpoints.createTemplate.input.parse(each);
      return hunch.deps.ledger.submit(createTemplate(operator.user.id, input, true));
    }),
  );

  await Promise.allSettled(
    all(5).map((each) => operator.call('POST /api/operator/recurring', each)),
  );

  expect(await list()).toHaveLength(MAX_TEMPLATES);
});
