import type {
  AccountView,
  HeldWithdrawalView,
  PendingWithdrawalView,
  SuspenseView,
} from '#shared/views';
import { api } from '../../data/api/client.ts';
import { formatDollars, shortAddress } from '../../ui/text/format.ts';
import { plural } from '../../ui/text/plural.ts';
import { venueName } from '../../venue/look.ts';
import { Setback, type Action, type Subject } from '../community/index.ts';

const nameOf = ({ handle, email }: AccountView): string =>
  email ? `@${handle} (${email})` : `@${handle}`;

export function haltAllAction(isHalted: boolean): Action {
  const label = isHalted ? 'Resume all trading' : 'Halt all trading';
  return {
    label,
    title: label,
    subject: 'Every market',
    effect: isHalted
      ? 'Trading starts again, except in markets that were halted one by one.'
      : 'No market takes orders, and none can be created. Dispute windows stand still. Deposits, withdrawals and payouts go on.',
    submitLabel: label,
    done: isHalted ? 'Trading has resumed' : 'Trading is halted',
    isSevere: !isHalted,
    send: (reason) => api.call(`POST /api/operator/${isHalted ? 'resume' : 'halt'}`, { reason }),
  };
}

export function dismissAction({ text, ...ids }: Subject): Action {
  return {
    label: 'Dismiss',
    title: 'Dismiss these reports',
    subject: text,
    effect: 'It stays as it is, and comes back here if it is reported again.',
    submitLabel: 'Dismiss reports',
    done: 'Reports dismissed',
    send: (reason) => api.call('POST /api/operator/dismiss', { ...ids, reason }),
  };
}

function suspendAction(account: AccountView): Action {
  const { id: accountId, suspended } = account;
  const label = suspended ? 'Restore' : 'Suspend';
  const verb = suspended ? 'restore' : 'suspend';
  return {
    label,
    title: `${label} this account's trading`,
    subject: nameOf(account),
    effect: suspended
      ? 'It can trade and create markets again. Its cancelled orders do not come back.'
      : 'It cannot trade or create markets, and its resting orders are cancelled. It keeps its positions, and can withdraw unless you hold its withdrawals. Its owner is told, but not your reason.',
    submitLabel: `${label} trading`,
    done: suspended ? 'Account restored' : 'Account suspended',
    isSevere: !suspended,
    send: (reason) =>
      api.call(`POST /api/operator/accounts/:accountId/${verb}`, { accountId, reason }),
  };
}

const HOLD_LENGTHS = [1, 3, 7, 30].map((days) => ({
  value: String(days * 24),
  label: plural(days, 'day'),
}));

export function holdAction(account: AccountView): Action {
  const accountId = account.id;
  return {
    label: account.withdrawalsHeldUntil ? 'Change hold' : 'Hold withdrawals',
    title: "Hold this account's withdrawals",
    subject: nameOf(account),
    effect:
      'Its withdrawals wait, pending ones too. One that is already on its way to Solana may still arrive. The owner is told until when, but not your reason. It can still pass money on by trading, unless you suspend it too.',
    choice: { label: 'For how long, from now', options: HOLD_LENGTHS },
    submitLabel: 'Hold withdrawals',
    done: 'Withdrawals held',
    isSevere: true,
    send: (reason, hours) =>
      api.call('POST /api/operator/accounts/:accountId/hold-withdrawals', {
        accountId,
        hours: Number(hours),
        reason,
      }),
  };
}

function releaseAction(account: AccountView): Action {
  const accountId = account.id;
  return {
    label: 'End hold',
    title: 'End the hold on withdrawals',
    subject: nameOf(account),
    effect: 'Those that wait only for this are paid at once, and nobody can take a payout back.',
    submitLabel: 'End the hold',
    done: 'Hold ended',
    send: (reason) =>
      api.call('POST /api/operator/accounts/:accountId/release-withdrawals', { accountId, reason }),
  };
}

export function restrictionsOf(account: AccountView): Action[] {
  if (account.closedAt) return [];
  const release = account.withdrawalsHeldUntil ? [releaseAction(account)] : [];
  return [suspendAction(account), holdAction(account), ...release];
}

export function assignAction({ txSignature, amount }: SuspenseView, account: AccountView): Action {
  const dollars = formatDollars(amount);
  return {
    label: `Assign ${dollars}`,
    title: 'Assign this transfer',
    subject: `${dollars} to ${nameOf(account)}`,
    effect: `Transfer ${shortAddress(txSignature.replace(/:.*/, ''))} becomes this account's cash, and nobody can undo that. Anyone can read a signature on the chain, so knowing it proves nothing.`,
    submitLabel: `Credit ${dollars} to @${account.handle}`,
    done: 'Transfer assigned',
    send: (reason) =>
      api.call('POST /api/operator/suspense/:txSignature/assign', {
        txSignature,
        accountId: account.id,
        reason,
      }),
  };
}

export const REFUNDED = new Setback("It was not paid, and is back in its owner's cash");

export function retryAction({ id, amount, handle }: PendingWithdrawalView): Action {
  return {
    label: 'Try now',
    title: 'Try this withdrawal now',
    subject: `${formatDollars(amount)} to @${handle}`,
    effect: `${venueName()} sends the same transaction again, and signs a new one only if the old one can no longer land. It never pays twice.`,
    submitLabel: 'Try now',
    done: 'Withdrawal tried',
    async send(reason) {
      const { status } = await api.call('POST /api/operator/withdrawals/:id/retry', { id, reason });
      return status === 'failed' ? REFUNDED : null;
    },
  };
}

export function rulingAction(held: HeldWithdrawalView, verb: 'approve' | 'refuse'): Action {
  const { id, handle, walletAddress } = held;
  const dollars = formatDollars(held.amount);
  const isApproval = verb === 'approve';
  const waitsOn = held.hold?.newWalletUntil ?? held.hold?.accountHeldUntil;
  const label = isApproval ? 'Approve' : 'Refuse';
  return {
    label,
    title: `${label} this withdrawal`,
    subject: `${dollars} from @${handle} to ${shortAddress(walletAddress)}`,
    effect: isApproval
      ? `It is paid ${waitsOn ? 'when its other wait ends' : 'at once'}, and nobody can take a payout back.`
      : "The money returns to the account's cash. Its owner sees that it was refused, but not your reason.",
    submitLabel: `${label} ${dollars}`,
    done: isApproval ? 'Withdrawal approved' : 'Withdrawal refused',
    isSevere: !isApproval,
    send: (reason) => api.call(`POST /api/operator/withdrawals/:id/${verb}`, { id, reason }),
  };
}
