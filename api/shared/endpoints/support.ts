import { z } from 'zod';
import { MAX_PASTED_LENGTH, signaturesIn } from '../accounts/pasted.ts';
import { CENT } from '../money.ts';
import { FINDING_KINDS, LOOK_PARTS, MAX_NOTE_LENGTH, STATEMENT_PARTS } from '../support.ts';
import { accountView } from './console-accounts.ts';
import { suspenseView } from './console-money.ts';
import { onAccount, withReason } from './console.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  microsAtLeast,
  oneOf,
  paging,
  requestId,
  requiredText,
  resourceId,
  solanaSignature,
  timestamp,
} from './fields.ts';
import { withdrawalView } from './funding.ts';
import { ownLimitsView } from './own-limits.ts';
import { positionView, transactionView } from './portfolio.ts';
import { sessionView } from './security.ts';

const ofAccount = z.object({ accountId: resourceId });
const pageOfAccount = ofAccount.extend(paging);
const accountName = accountView.pick({ id: true, handle: true });

function whyNoSignature(pasted: string, found: number): string {
  if (found > 1) return 'This holds several signatures. Paste one at a time.';
  if (/0x[\da-f]{40}/i.test(pasted)) {
    return 'This is from another network, such as Ethereum or Base. Only USDC on Solana can arrive here.';
  }
  return "This holds no whole signature. Paste all 87 or 88 characters of the transaction's, or its link on an explorer.";
}

const pastedSignature = requiredText(MAX_PASTED_LENGTH)
  .transform((pasted, context) => {
    const found = signaturesIn(pasted).filter((text) => solanaSignature.safeParse(text).success);
    if (found.length === 1 && found[0]) return found[0];
    context.issues.push({
      code: 'custom',
      message: whyNoSignature(pasted, found.length),
      input: pasted,
    });
    return z.NEVER;
  })
  .describe("A signature, or a text that holds one, such as an explorer's link");

export const accountDetailView = accountView.extend({
  emailVerified: z.boolean(),
  twoFactor: z.boolean(),
  passkeys: z.number(),
  depositAddress: z.string().nullable().describe('Null until its owner has asked for it'),
  wallets: z.array(z.object({ address: z.string(), proven: z.boolean() })),
  limits: ownLimitsView,
});

export const noteView = z.object({
  id: z.string(),
  operator: z.string(),
  text: z.string(),
  createdAt: timestamp,
});

export const lookView = z.object({
  id: z.string(),
  operator: z.string(),
  account: accountName,
  parts: z.array(z.enum(LOOK_PARTS)),
  firstAt: timestamp,
  lastAt: timestamp,
});

export const findingView = z.object({
  kind: z.enum(FINDING_KINDS),
  answer: z.string(),
  nextStep: z.string(),
  amount: decimal.nullable(),
  account: accountName.nullable(),
  suspense: suspenseView.nullable().describe('What an operator can assign'),
});

export const traceView = z.object({ txSignature: z.string(), findings: z.array(findingView) });

export const supportEndpoints = {
  accountDetail: endpoint({
    route: 'GET /api/operator/accounts/:accountId',
    access: 'operator',
    summary: 'One account. This and each list of it are logged as a look',
    input: ofAccount,
    output: accountDetailView,
  }),
  accountStatement: endpoint({
    route: 'GET /api/operator/accounts/:accountId/transactions',
    access: 'operator',
    summary: "An account's statement, or its deposits or trades, newest first",
    input: pageOfAccount.extend({ part: oneOf(STATEMENT_PARTS).default('all') }),
    output: z.array(transactionView),
    paged: true,
  }),
  accountWithdrawals: endpoint({
    route: 'GET /api/operator/accounts/:accountId/withdrawals',
    access: 'operator',
    summary: "An account's withdrawals, newest first",
    input: pageOfAccount,
    output: z.array(withdrawalView.extend({ createdAt: timestamp })),
    paged: true,
  }),
  accountPositions: endpoint({
    route: 'GET /api/operator/accounts/:accountId/positions',
    access: 'operator',
    summary: "An account's positions, newest first",
    input: pageOfAccount,
    output: z.array(positionView),
    paged: true,
  }),
  accountSessions: endpoint({
    route: 'GET /api/operator/accounts/:accountId/sessions',
    access: 'operator',
    summary: 'Where an account is signed in',
    input: pageOfAccount,
    output: z.array(sessionView),
    paged: true,
  }),
  accountNotes: endpoint({
    route: 'GET /api/operator/accounts/:accountId/notes',
    access: 'operator',
    summary: "Operators' notes on an account, newest first",
    input: pageOfAccount,
    output: z.array(noteView),
    paged: true,
  }),
  addAccountNote: endpoint({
    route: 'POST /api/operator/accounts/:accountId/notes',
    access: 'operator',
    summary: 'Add a note, which no operator can change or remove',
    input: ofAccount.extend({ text: requiredText(MAX_NOTE_LENGTH) }),
    output: noteView,
    rateLimit: 'writes',
  }),
  creditAccount: endpoint({
    route: 'POST /api/operator/accounts/:accountId/credits',
    access: 'operator',
    summary: "Pay a trader from the house to put a mistake right, within the host's daily limit",
    input: onAccount.extend({ id: requestId, amount: microsAtLeast(CENT) }),
    output: z.object({ id: z.string() }),
    repeat: 'ledger',
    rateLimit: 'writes',
  }),
  listLooks: endpoint({
    route: 'GET /api/operator/looks',
    access: 'operator',
    summary: 'Which operator has looked at which account, with one entry for each hour',
    input: z.object({ accountId: resourceId.optional(), ...paging }),
    output: z.array(lookView),
    paged: true,
  }),
  traceTransfer: endpoint({
    route: 'GET /api/operator/transfer',
    access: 'operator',
    summary: 'What became of a transaction, in plain words. It moves nothing',
    input: z.object({ txSignature: pastedSignature }),
    output: traceView,
    rateLimit: 'chain',
  }),
  recordMissedDeposit: endpoint({
    route: 'POST /api/operator/transfer/record',
    access: 'operator',
    summary: 'Credit a deposit that was missed, to whomever the chain says owns it',
    input: withReason.extend({ txSignature: solanaSignature }),
    output: traceView,
    rateLimit: 'chain',
  }),
};
