import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../shared/time.ts';
import { usd, useHunch } from '../../testing/hunch.ts';
import { noticesOf } from '../../testing/inbox.ts';
import { REMINDERS_JOB } from './reminders.ts';

const hunch = useHunch();

test('a creator is told that their market has ended, and reminded if it still waits', async () => {
  const creator = await hunch.signUp({ cash: usd(20) });
  const create = (title: string) =>
    creator.createMarket({ title, liquidity: 10, endDate: hunch.timeIn(HOUR) });
  const [prompt] = await Promise.all([create('Prompt'), create('Late')]);
  async function told() {
    hunch.deps.wake(REMINDERS_JOB);
    const notices = await noticesOf(creator, 'market');
    return notices.map(({ subject, title }) => `${subject}: ${title}`).sort();
  }

  hunch.advanceClock(HOUR);
  const ended = ['Late: Your market has ended', 'Prompt: Your market has ended'];
  await expect.poll(told).toEqual(ended);

  const result = { marketId: prompt.id, outcome: 'yes', evidence: 'It rained.' };
  await creator.call('POST /api/markets/:marketId/resolution', result);
  hunch.advanceClock(DAY);
  await expect.poll(told).toEqual([...ended, 'Late: Your market still needs a result'].sort());
});
