import type { PendingWithdrawalView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { formatDollars } from '../../../ui/text/format.ts';
import { venueName } from '../../../venue/look.ts';
import { Setback, type Action } from '../../community/index.ts';
import { REFUNDED } from '../actions.ts';

export function decisionAction(withdrawal: PendingWithdrawalView, paid: boolean): Action {
  const { id, attempts, amount, handle } = withdrawal;
  return {
    label: paid ? 'It was paid' : 'It was not paid',
    title: paid ? 'Record this withdrawal as paid' : 'Let this withdrawal go on',
    subject: `${formatDollars(amount)} to @${handle}`,
    effect: paid
      ? `Only if an explorer shows that its signature succeeded. It is completed, and nobody can undo that. ${venueName()} refuses unless that much has left the treasury.`
      : `Only if an explorer shows no success for its signature. It is signed anew, or refunded after its last attempt. ${venueName()} refuses if that much has left the treasury.`,
    submitLabel: paid ? 'Record as paid' : 'Go on',
    done: paid ? 'Withdrawal recorded as paid' : 'Withdrawal goes on',
    isSevere: true,
    async send(reason) {
      const input = { id, attempts, paid, reason };
      const { status } = await api.call('POST /api/operator/withdrawals/:id/decide', input);
      if (status === 'failed') return REFUNDED;
      if (paid === (status === 'completed')) return null;
      return new Setback(
        paid ? 'It has moved on, and is still pending' : 'It turns out to have been paid',
      );
    },
  };
}
