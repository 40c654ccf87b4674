import { expect, test } from 'vitest';
import { noteBackup } from '../../platform/db/backup-marks.ts';
import { DAY } from '../../shared/time.ts';
import { LEGAL_PAGES } from '../../shared/venue/legal-pages.ts';
import { useHunch } from '../../testing/hunch.ts';
import { useMailbox } from '../../testing/mailbox.ts';

const mailbox = useMailbox();
const hunch = useHunch({ env: mailbox.env });

test('each step is done when the thing itself is, and comes undone with it', async () => {
  const operator = await hunch.operator();
  const checklist = () => operator.call('GET /api/operator/checklist');
  const done = async () =>
    Object.entries(await checklist()).flatMap(([name, step]) => (step.done ? name : []));
  const reason = 'First day';
  expect(await done()).toEqual([]);
  expect(await checklist()).toMatchObject({
    treasury: { state: 'practice', address: hunch.deps.chain.depositAddress },
    mail: { state: 'untested' },
  });

  await operator.call('PUT /api/operator/venue', { name: 'Otter Odds', reason });
  const { link } = await mailbox.take(operator.user.email, /^Verify/);
  await operator.call('POST /api/auth/verify', { token: link!.hash.slice(1) });
  await noteBackup(hunch.deps.db, 'last_backup', hunch.deps.now());
  for (const name of LEGAL_PAGES) {
    expect(await done()).not.toContain('legalPages');
    await operator.call('PUT /api/operator/pages/:page', { page: name, markdown: null, reason });
  }
  await hunch.openMarket();
  expect(await done()).toEqual(['look', 'mail', 'backups', 'legalPages', 'markets']);
  expect((await checklist()).markets.count).toBe(1);

  mailbox.refusal = '451 4.3.0 Try again later';
  await hunch.signUp();
  await expect
    .poll(async () => (await checklist()).mail.state, { timeout: 15_000 })
    .toBe('failing');
  hunch.advanceClock(8 * DAY);
  expect(await done()).not.toContain('backups');
});
