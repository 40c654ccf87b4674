import type { Connection } from 'mongoose';
import { readVenueName } from '../../platform/venue/index.ts';
import { HOUR } from '../../shared/time.ts';
import type { Freeze } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { alertOperators } from '../identity/index.ts';
import { countUnsettledPayouts } from '../withdrawals/index.ts';
import { describeShortfall, lastReservesCheck } from './check.ts';
import { oncePerPeriod } from './job-claims.ts';

const REMIND_EVERY_MS = HOUR;

const ADVICE = 'Nothing resumes until an operator says so.';
const PATH = '/operator?tab=money';

async function describeTrouble(db: Connection): Promise<string> {
  const check = await lastReservesCheck(db);
  const unknownPayouts = await countUnsettledPayouts(db);
  const facts = [
    check?.isShort && describeShortfall(check),
    unknownPayouts > 0 &&
      `Transfers out of the treasury that the books do not know of: ${unknownPayouts}.`,
  ];
  return facts.filter(Boolean).join(' ') || 'The console says whether you can resume.';
}

/** Tells the log and every operator, once for all processes, and again each hour. */
export async function raiseAlarm(deps: Deps, frozen: Freeze): Promise<void> {
  const { db, log } = deps;
  const key = `freeze:${frozen.since}`;
  await oncePerPeriod(
    deps,
    { name: 'alarm', periodMs: REMIND_EVERY_MS, subject: key },
    async () => {
      const body = await describeTrouble(db);
      const title = `${await readVenueName(db)} has halted trading and withdrawals`;
      log.error(`${title}. ${body}`);
      await alertOperators(deps, { key, title, body: `${body} ${ADVICE}`, path: PATH });
    },
  );
}
