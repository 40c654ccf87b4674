import type { Job } from '../../../platform/async/jobs.ts';
import { startOfUtcDay, type Time } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { readBudgets } from './budgets.ts';
import { takeSample } from './sampling.ts';
import { samplesOfDay, type Sample } from './schedule.ts';

/** One that is missed by more is never made up: nobody could trade while Hunch was down. */
const MAX_DELAY_MS = 3_000;

export function samplesJob({ db, ledger, now, chain, settings }: Deps): Job {
  let today: { start: Time; samples: Sample[] } | undefined;
  let lastTaken = 0;

  function samplesDue(time: Time): Sample[] {
    const start = startOfUtcDay(time);
    if (today?.start !== start) {
      today = { start, samples: samplesOfDay(chain.treasury.secretKey, time) };
    }
    return today.samples.filter(
      ({ number, at }) => number > lastTaken && at <= time && at > time - MAX_DELAY_MS,
    );
  }

  return {
    name: 'reward-samples',
    everyMs: 500,
    async run() {
      for (const { number } of samplesDue(now())) {
        const rewarded = await readBudgets(db);
        await Promise.all(
          rewarded.map(({ _id }) => takeSample(ledger, settings.houseLimits, _id, number)),
        );
        lastTaken = number;
      }
    },
  };
}
