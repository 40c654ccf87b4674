import { consolePath } from './operator-queues.ts';

/** What an operator can have seen of an account. */
export const LOOK_PARTS = [
  'listing',
  'summary',
  'statement',
  'withdrawals',
  'positions',
  'sessions',
  'notes',
  'transfer',
] as const;
export type LookPart = (typeof LOOK_PARTS)[number];

/** What can have become of a transaction, or of one part of it. */
export const FINDING_KINDS = [
  'credited',
  'suspense',
  'dust',
  'spent',
  'missed',
  'not_final',
  'unknown',
  'failed',
  'other_token',
  'no_token',
  'other_recipient',
  'unwatched',
  'internal',
  'payout',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

export const STATEMENT_PARTS = ['all', 'deposits', 'trades'] as const;
export type StatementPart = (typeof STATEMENT_PARTS)[number];

export const MAX_NOTE_LENGTH = 2_000;

export const accountPath = (id: string): string => `${consolePath('accounts')}&account=${id}`;
export const tracePath = (signature: string): string =>
  `${consolePath('deposits')}&tx=${signature}`;
