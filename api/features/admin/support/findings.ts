// The plain words for each thing that can have become of a transaction.
import { formatExactDollars as dollars } from '../../../shared/format.ts';
import { DUST_BELOW } from '../../../shared/limits.ts';
import { toDecimal, type Micros } from '../../../shared/money.ts';
import type { FindingKind } from '../../../shared/support.ts';
import { inUtc, type Time } from '../../../shared/time.ts';
import type { FindingView } from '../../../shared/views.ts';
import { presentSuspense, type DepositRow } from '../../deposits/index.ts';

export type Owner = { id: string; handle: string; closedAt?: Date } | null;

const RECIPIENTS_NAMED = 3;
const ASK_THE_HOST = "Only the host, who has the treasury's key, can send it back.";

function finding(
  kind: FindingKind,
  answer: string,
  nextStep: string,
  { amount, owner }: { amount?: Micros; owner?: Owner } = {},
): FindingView {
  return {
    kind,
    answer,
    nextStep,
    amount: amount === undefined ? null : toDecimal(amount),
    account: owner ? { id: owner.id, handle: owner.handle } : null,
    suspense: null,
  };
}

export function credited(amount: Micros, owner: NonNullable<Owner>, at: Time): FindingView {
  const answer = `${dollars(amount)} was credited to @${owner.handle} on ${inUtc(at)}.`;
  return finding(
    'credited',
    answer,
    'The statement of that account shows where it went from there.',
    { amount, owner },
  );
}

/** `addressee` is whose personal address it reached, if anyone's. */
export function unclaimed(deposit: DepositRow, addressee: Owner): FindingView {
  const { amount, createdAt, sender } = deposit;
  const arrived = `${dollars(amount)} arrived on ${inUtc(createdAt)}`;
  if (deposit.spent) {
    const answer = `${arrived} with no known owner, and an operator used it to settle an unknown payout.`;
    return finding(
      'spent',
      answer,
      'If its owner has now been found, give them a credit from the house.',
      { amount },
    );
  }
  const why = addressee?.closedAt
    ? 'at the address of a closed account'
    : 'with nothing that names an open account';
  const isDust = amount < DUST_BELOW;
  const where = isDust
    ? `As it is under ${dollars(DUST_BELOW)}, it lies in suspense as dust, outside the queue.`
    : 'It waits in suspense.';
  const byProof = sender
    ? 'It is credited by itself once its owner proves the sending wallet. If an exchange sent it, ask'
    : 'Ask';
  const nextStep = `${byProof} for the sender's own record of the transfer, and then assign it.`;
  const found = finding(isDust ? 'dust' : 'suspense', `${arrived} ${why}. ${where}`, nextStep, {
    amount,
    owner: addressee,
  });
  return { ...found, suspense: presentSuspense(deposit) };
}

export function missed(amount: Micros, owner: Owner): FindingView {
  const place = owner ? `the personal address of @${owner.handle}` : 'the shared deposit address';
  const answer = `${dollars(amount)} reached ${place} and is final, but is not in the books yet.`;
  return finding(
    'missed',
    answer,
    'Credit it now. It goes where any deposit would, and only once.',
    { amount, owner },
  );
}

export function payout(amount: Micros, owner: Owner): FindingView {
  return owner
    ? finding(
        'payout',
        `This is no deposit: it is the payout of a withdrawal of ${dollars(amount)} by @${owner.handle}.`,
        'Ask for the signature of the transfer that they sent.',
        { amount, owner },
      )
    : finding(
        'payout',
        `This is no deposit: ${dollars(amount)} left the treasury, for no withdrawal that the books know by this signature.`,
        'Look for it among the unknown payouts, under Money.',
        { amount },
      );
}

export function otherRecipients(
  wallets: string[],
  amount: Micros,
  isOnlyPart: boolean,
): FindingView {
  const more = wallets.length - RECIPIENTS_NAMED;
  const named =
    wallets.slice(0, RECIPIENTS_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
  return isOnlyPart
    ? finding(
        'other_recipient',
        `The same transaction paid ${dollars(amount)} to others: ${named}.`,
        "An exchange often pays many people at once. That part is not this site's.",
        { amount },
      )
    : finding(
        'other_recipient',
        `This sent ${dollars(amount)} to ${named}, and nothing to a deposit address of this site.`,
        'Have the trader compare the address that they used. Only its owner can send the money back.',
        { amount },
      );
}

export function unwatched(amount: Micros, owner: Owner): FindingView {
  const answer = `${dollars(amount)} went to a wallet of this site, but not to an account that takes deposits.`;
  return finding(
    'unwatched',
    answer,
    'It cannot be credited. Only the host can reach it, and send it back.',
    { amount, owner },
  );
}

export function otherToken(mint: string, arrival?: { owner: Owner }): FindingView {
  const token = `a token that is not USDC (its mint is ${mint})`;
  if (!arrival) {
    return finding(
      'other_token',
      `This moved ${token}, and none of it came here.`,
      'Ask whether this is the right signature. Only USDC is credited.',
    );
  }
  const place = arrival.owner
    ? `the personal address of @${arrival.owner.handle}`
    : 'a wallet of this site';
  return finding(
    'other_token',
    `This sent ${token} to ${place}.`,
    `Only USDC is credited. ${ASK_THE_HOST}`,
    arrival,
  );
}

export const NO_TOKEN = finding(
  'no_token',
  'This transaction moved no token. It may have sent SOL, which is not credited.',
  `Ask whether this is the right signature. If it sent SOL to a deposit address: ${ASK_THE_HOST.toLowerCase()}`,
);

export const INTERNAL = finding(
  'internal',
  "This is no deposit: it moved USDC between this site's own wallets, as a sweep of a personal address does.",
  'The deposit itself is an earlier transaction. Ask for that one, or search the accounts for the address.',
);

export const FAILED = finding(
  'failed',
  'This transaction failed, so it moved no USDC.',
  'The money is still with its sender, who can send it again.',
);

export const NOT_FINAL = finding(
  'not_final',
  'Solana has this transaction, but the node does not give it as final yet.',
  'That usually takes under a minute, and a deposit is then credited by itself. Check again.',
);

export function unknown(cluster: string): FindingView {
  return finding(
    'unknown',
    `This site's node knows no such transaction on ${cluster}. That is no proof: it may be very new, on another network, or missing from this node's history.`,
    'Look it up on an explorer, and check again. If the explorer shows it as final on this network, the host needs a node with the whole history.',
  );
}
