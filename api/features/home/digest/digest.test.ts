import { expect, test } from 'vitest';
import { DAY, HOUR, toIso } from '../../../shared/time.ts';
import { Agent, PASSWORD, refusal, usd, useHunch, type Trader } from '../../../testing/hunch.ts';
import { useMailbox } from '../../../testing/mailbox.ts';
import { usePushService } from '../../../testing/push-service.ts';
import { digests } from '../tables.ts';
import { DIGEST_JOB, digestJob } from './job.ts';
import { nextDigestTime } from './schedule.ts';

const mailbox = useMailbox();
const { fetchPush, newDevice } = usePushService();
const options = { env: mailbox.env, fetchPush, skippedJobs: [DIGEST_JOB] };
const hunch = useHunch(options);

const DAILY = { frequency: 'daily', channel: 'email', timeZone: 'Asia/Tokyo' } as const;
const runJob = ({ deps } = hunch) => digestJob(deps).run(new AbortController().signal);
const subscriptionOf = async (trader: Trader) =>
  (await trader.call('GET /api/digest')).subscription;
const mailed = ({ user }: Trader) =>
  hunch.deps.db.collection('mail_outbox').countDocuments({ topic: `digest:${user.id}` });

async function verified() {
  const trader = await hunch.signUp({ cash: usd(100) });
  const { link } = await mailbox.take(trader.user.email, /verify|confirm/i);
  await trader.call('POST /api/auth/verify', { token: link!.hash.slice(1) });
  return trader;
}

/** Each holds a market, which then moves. */
async function makeNews(...holders: Trader[]) {
  const market = await hunch.openMarket();
  for (const holder of holders) await holder.buy(market, { amount: '10' });
  hunch.advanceClock(20_000);
  await (await hunch.operator()).buy(market, { amount: '300' });
}

async function waitUntilDue(trader: Trader, late = 0) {
  const dueAt = Date.parse((await subscriptionOf(trader))!.nextAt);
  hunch.advanceClock(Math.max(0, dueAt - hunch.deps.now()) + late);
  return dueAt;
}

test.each([
  ['2027-03-13T14:00:00Z', 'daily', 'America/New_York', '2027-03-14T13:00:00.000Z'],
  ['2027-01-05T03:00:00Z', 'daily', 'Asia/Kathmandu', '2027-01-05T03:15:00.000Z'],
  ['2027-01-03T20:00:00Z', 'weekly', 'Pacific/Auckland', '2027-01-10T20:00:00.000Z'],
  ['2027-01-03T20:00:00Z', 'weekly', 'UTC', '2027-01-04T09:00:00.000Z'],
] as const)('after %s a %s digest in %s is due at %s', (after, frequency, zone, due) => {
  expect(toIso(nextDigestTime(Date.parse(after), frequency, zone))).toBe(due);
});

test('it is off at first, and needs a verified address and a real time zone', async () => {
  const ann = await hunch.signUp();
  expect(await ann.call('GET /api/digest')).toEqual({ subscription: null, email: 'unverified' });
  expect(await refusal(ann.call('PUT /api/digest', DAILY))).toMatchObject({
    explanation: 'Verify your email address first.',
  });
  const onMars = { ...DAILY, channel: 'push', timeZone: 'Mars/Tharsis' } as const;
  expect((await refusal(ann.call('PUT /api/digest', onMars))).message).toMatch(
    /must name a time zone/,
  );
});

test('an e-mail is sent once, and only its POST unsubscribes', async () => {
  const ann = await verified();
  await ann.call('PUT /api/digest', DAILY);
  await makeNews(ann);
  const dueAt = await waitUntilDue(ann);
  const before = await digests(hunch.deps.db).findById(ann.user.id).lean();
  await Promise.all([runJob(), runJob(await hunch.sibling(options))]);
  // As if the process had died before it moved the time on.
  await digests(hunch.deps.db).replaceOne({ _id: ann.user.id }, before!);
  await runJob();
  expect(await mailed(ann)).toBe(1);
  expect((await subscriptionOf(ann))!.nextAt).toBe(toIso(dueAt + DAY));

  const { text, headers } = await mailbox.take(ann.user.email, /Your daily digest/);
  expect(text).toMatch(
    /"Will it rain in Lisbon tomorrow\?"\nYes moved \+9\.\d¢ to 60¢ \(\+\$1\.\d\d on/,
  );
  expect(headers['list-unsubscribe-post']).toBe('List-Unsubscribe=One-Click');
  const url = new URL(headers['list-unsubscribe']!.slice(1, -1));
  expect(text).toContain(`Unsubscribe: ${url.href}`);

  const service = new Agent(hunch);
  const path = url.pathname + url.search;
  const scanned = await service.fetch(path, { redirect: 'manual' });
  expect(scanned.headers.get('Location')).toBe(`/unsubscribe#${url.searchParams.get('token')}`);
  expect(await subscriptionOf(ann)).not.toBeNull();

  const multipart = new FormData();
  multipart.set('List-Unsubscribe', 'One-Click');
  for (const body of [new URLSearchParams('List-Unsubscribe=One-Click'), multipart]) {
    await ann.call('PUT /api/digest', DAILY);
    expect((await service.fetch(path, { method: 'POST', body })).status).toBe(204);
    expect(await subscriptionOf(ann)).toBeNull();
  }
});

test('nothing goes to a trader on a break, with no news, or who has seen it', async () => {
  const all = await Promise.all([verified(), verified(), verified(), verified()]);
  const [resting, idle, informed, control] = all;
  for (const trader of all) await trader.call('PUT /api/digest', DAILY);
  await makeNews(resting, informed, control);
  await resting.call('POST /api/user/limits/exclusion', { days: 7, password: PASSWORD });
  hunch.advanceClock(20_000);
  await informed.call('POST /api/recap/seen', { at: hunch.timeIn(0) });

  await waitUntilDue(idle);
  await runJob();
  expect(await Promise.all(all.map(mailed))).toEqual([0, 0, 0, 1]);
  await waitUntilDue(idle);
  await runJob();
  expect(await Promise.all(all.map(mailed))).toEqual([0, 0, 0, 1]);
});

test('a push that downtime would bring at night waits for the morning, and loses no news', async () => {
  const ann = await hunch.signUp({ cash: usd(100) });
  await ann.call('PUT /api/digest', { ...DAILY, frequency: 'weekly', channel: 'push' });
  await makeNews(ann);
  const dueAt = await waitUntilDue(ann, 15 * HOUR);
  const device = newDevice((await ann.call('GET /api/push/key')).publicKey);
  await ann.call('PUT /api/push/subscription', device.subscription);
  await runJob();
  expect(await waitUntilDue(ann)).toBe(dueAt + DAY);
  await runJob();

  // The notices of her trades may be pushed too.
  const pushed = () => device.received.filter(({ isDigest }) => isDigest);
  await expect.poll(pushed).not.toEqual([]);
  expect(pushed()[0]).toMatchObject({
    title: 'Your weekly digest',
    body: expect.stringMatching(/^Yes moved .*Lisbon/),
    path: '/',
    isDigest: true,
  });
  expect(pushed()).toHaveLength(1);
  expect((await subscriptionOf(ann))!.nextAt).toBe(toIso(dueAt + 7 * DAY));
});
