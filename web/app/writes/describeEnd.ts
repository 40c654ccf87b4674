import type { ErrorBody } from '#shared/errors';
import { INTERRUPTED } from '../../data/writes/follow.ts';
import type { EndedWrite } from '../../data/writes/status.ts';
import { subjectOf, type FollowedRoute } from '../../data/writes/subjects.ts';
import type { PaymentResult } from '../../features/funding/index.ts';
import { venueName } from '../../venue/look.ts';

/** A lost answer's session is handed over for only a few minutes. */
const LOG_IN_AGAIN = 'If you are not logged in now, log in again.';

/** For writes that can go through and still leave something to wait for, or to do. */
const WHAT_REMAINS: Partial<Record<FollowedRoute, string>> = {
  'POST /api/auth/login': LOG_IN_AGAIN,
  'POST /api/auth/wallet': LOG_IN_AGAIN,
  'POST /api/auth/passkey': LOG_IN_AGAIN,
  'POST /api/withdrawals': `${venueName()} accepted it, but may not have paid it. Transactions shows where it stands.`,
  'POST /api/markets/:marketId/liquidity/withdrawal':
    'Your notice was given. The market shows whether the liquidity has left yet.',
};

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
            description: WHAT_REMAINS[route] ?? 'There is no need to repeat it.',
          }
        : { ...notMade, description: (outcome.body as ErrorBody).message };
  }
}
