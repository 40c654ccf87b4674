import type { ErrorBody } from '#shared/errors';
import { INTERRUPTED } from '../../data/writes/follow.ts';
import type { EndedWrite } from '../../data/writes/status.ts';
import { subjectOf } from '../../data/writes/subjects.ts';
import type { PaymentResult } from '../../features/funding/index.ts';

/** In words that are true of any write. */
export function describeEnd({ route, outcome }: EndedWrite): PaymentResult {
  const subject = (subjectOf(route) ?? 'your request').replace(/^./, (first) =>
    first.toUpperCase(),
  );
  const notMade = { tone: 'failure', title: `${subject} did not go through` } as const;
  switch (outcome.state) {
    case 'cancelled':
      return { ...notMade, description: 'Nothing was changed, so it is safe to try again.' };
    case 'interrupted':
      return { tone: 'held', title: `${subject} may have gone through`, description: INTERRUPTED };
    case 'answered':
      return outcome.status < 400
        ? {
            tone: 'success',
            title: `${subject} went through`,
            description: 'There is no need to repeat it.',
          }
        : { ...notMade, description: (outcome.body as ErrorBody).message };
  }
}
