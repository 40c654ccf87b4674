import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../shared/time.ts';
import { ownHunch, refusal, usd } from '../../testing/hunch.ts';
import { drainTreasurySol } from '../../testing/treasury.ts';
import { withdrawer } from '../../testing/withdrawer.ts';

const LIMIT_REACHED = { status: 409, code: 'limit_reached' };

test('an account gets twenty withdrawals in a day, however fast it asks', async () => {
  const hunch = await ownHunch();
  const { ann, withdraw } = await withdrawer(hunch);
  const asked = Array.from({ length: 23 }, (_, index) => withdraw({ id: `w${index}`, amount: 1 }));
  const accepted = (await Promise.allSettled(asked)).filter(({ status }) => status === 'fulfilled');
  expect(accepted).toHaveLength(20);
  expect(await ann.cash()).toBe(usd(30));
});

test('a repeat is no new withdrawal, a refusal uses up no id, and the limit ends with the day', async () => {
  const hunch = await ownHunch({ env: { HUNCH_WITHDRAWALS_PER_DAY: '2' } });
  const { withdraw, ended } = await withdrawer(hunch);
  await Promise.all([withdraw(), withdraw(), withdraw()]);
  await refusal(withdraw({ id: 'too-much', amount: 99 }));
  await ended();
  hunch.advanceClock(20 * HOUR);
  await Promise.all([withdraw({ id: 'second' }), withdraw({ id: 'second' })]);

  expect(await refusal(withdraw({ id: 'third' }))).toMatchObject({
    ...LIMIT_REACHED,
    message: expect.stringMatching(/limit of 2 withdrawals in 24 hours.*within 4 hours/),
  });
  expect(await withdraw()).toMatchObject({ status: 'completed' });
  await ended('second');

  hunch.advanceClock(4 * HOUR);
  await withdraw({ id: 'third' });
  expect(await ended('third')).toMatchObject({ status: 'completed' });
  expect(await hunch.audit()).toEqual([]);
});

test('one that was cancelled before it was sent does not count', async () => {
  const env = { HUNCH_WITHDRAWALS_PER_DAY: '1', HUNCH_WITHDRAWAL_REVIEW_ABOVE: '5' };
  const { ann, withdraw } = await withdrawer(await ownHunch({ env }));
  await withdraw();
  expect(await refusal(withdraw({ id: 'small', amount: 1 }))).toMatchObject(LIMIT_REACHED);
  await ann.call('DELETE /api/withdrawals/:id', { id: 'first' });
  expect(await withdraw({ id: 'small', amount: 1 })).toMatchObject({ hold: null });
});

test('three accounts can neither use up the SOL nor keep another from withdrawing', async () => {
  const hunch = await ownHunch({ env: { HUNCH_LOG_LEVEL: 'fatal' } });
  await drainTreasurySol(hunch, 40 * 7_000);
  let paid = 0;
  for (let account = 0; account < 3; account += 1) {
    const { withdraw, ended } = await withdrawer(hunch);
    for (let count = 0; count < 5; count += 1) {
      const accepted = await withdraw({ id: `w${count}`, amount: 1 }).catch(() => null);
      if (accepted && (await ended(accepted.id)).status === 'completed') paid += 1;
    }
  }
  // A tenth of what the SOL pays for, and then each account's first.
  expect(paid).toBe(4 + 2);

  const { withdraw, ended } = await withdrawer(hunch);
  await withdraw({ amount: 40 });
  expect(await ended()).toMatchObject({ status: 'completed' });
  expect(await refusal(withdraw({ id: 'second' }))).toMatchObject({
    ...LIMIT_REACHED,
    message: expect.stringMatching(/short of the SOL.*once in 24 hours/),
  });
  hunch.advanceClock(DAY);
  expect(await withdraw({ id: 'second' })).toMatchObject({ id: 'second' });
});
