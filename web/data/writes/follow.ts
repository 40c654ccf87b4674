// Follows every write to its end. It is sent once, under a key that was stored first. With no
// answer the key is looked up, which also cancels a request that has not arrived.
import { ApiError } from '#shared/client/http';
import { IDEMPOTENCY_HEADER, WriteError } from '#shared/client/writes';
import { venueName } from '../../venue/look.ts';
import { isFromHunch, OfflineError, requireConnection } from '../api/connection.ts';
import { newRequestId } from '../api/requestId.ts';
import { duringRenewal } from '../api/sessionRenewal.ts';
import { refreshWhere } from '../cache/refresh.ts';
import { currentAccountId, type AccountId } from '../session/account.ts';
import { createSignal } from '../util/signal.ts';
import { forgetWrite, notedWrites, noteWrite, type Write } from './journal.ts';
import { inTime, lookUp, type Outcome } from './outcome.ts';
import { announceLateEnd, keepUntilRead, whileUnanswered, writeStatus } from './status.ts';
import { subjectOf, type FollowedRoute } from './subjects.ts';

type Send = (path: string, init: RequestInit) => Promise<Response>;
type Answer = Extract<Outcome, { state: 'answered' }>;

export interface WriteRequest {
  route: FollowedRoute;
  path: string;
  /** Its `signal` stops nothing. Once aborted, it leaves the end for the app to show. */
  init: RequestInit;
}

export const INTERRUPTED = `${venueName()} cannot tell whether this went through. Check before you try again.`;
const SIGNED_OUT = 'Log in again to see whether this went through.';

/** The keys that this page is following. */
const followed = new Set<string>();
/** The last write, until it ends. A double click sends the same one again. */
let latest: { request: string; answer: Promise<Answer> } | undefined;

/** Throws unless Hunch's answer says how the write ended, which no 5xx does. */
function send(via: Send, { key }: Write, { path, init }: WriteRequest): Promise<Answer> {
  const headers = new Headers(init.headers);
  headers.set(IDEMPOTENCY_HEADER, key);
  return inTime(async (signal) => {
    const response = await via(path, { ...init, headers, signal });
    const text = await response.text();
    if (response.status >= 500 || !isFromHunch(response)) throw new ApiError(response, text);
    const body: unknown = text ? JSON.parse(text) : null;
    return { state: 'answered', status: response.status, body };
  });
}

async function findOutcome(write: Write): Promise<Outcome | null> {
  const outcome = await whileUnanswered(write, () => lookUp(write));
  if (outcome && outcome.state !== 'cancelled') refreshWhere(() => true);
  return outcome;
}

/** The account has just been closed, from this device. */
export const accountClosed = createSignal();

/** The end of a closing has no account left, so whoever is at the device is shown it. */
function afterEnd(write: Write, outcome: Outcome): Write {
  const isMade = outcome.state === 'answered' && outcome.status < 400;
  if (!isMade || write.route !== 'POST /api/user/closing') return write;
  accountClosed.emit();
  return { ...write, accountId: null };
}

function leaveToApp(write: Write, outcome: Outcome): void {
  if (subjectOf(write.route) === null) forgetWrite(write);
  else keepUntilRead({ ...write, outcome });
}

async function follow(via: Send, write: Write, request: WriteRequest): Promise<Answer> {
  let failure: { error: unknown } | undefined;
  const outcome = await send(via, write, request).catch((error: unknown) => {
    if (error instanceof OfflineError) {
      forgetWrite(write);
      throw error;
    }
    failure = { error };
    return findOutcome(write);
  });
  // It stays in the journal, for when its account is back.
  if (!outcome) throw new WriteError(SIGNED_OUT);

  const ended = afterEnd(write, outcome);
  if (request.init.signal?.aborted) leaveToApp(ended, outcome);
  else {
    forgetWrite(write);
    if (failure) announceLateEnd({ ...write, outcome });
  }
  if (outcome.state === 'answered') return outcome;
  throw outcome.state === 'cancelled' ? failure?.error : new WriteError(INTERRUPTED);
}

function track<T>(write: Write, work: () => Promise<T>): Promise<T> {
  followed.add(write.key);
  return duringRenewal(write.route, work()).finally(() => followed.delete(write.key));
}

async function begin(via: Send, request: WriteRequest): Promise<Answer> {
  await requireConnection();
  const { route, path } = request;
  const accountId = path.startsWith('/api/auth/') ? null : currentAccountId();
  const isDoubted = (other: Write): boolean =>
    other.route === route && other.accountId === accountId;
  const subject = subjectOf(route);
  if (subject && writeStatus().unanswered.some(isDoubted)) {
    throw new WriteError(`There is no answer yet about ${subject}, so nothing more was sent.`);
  }
  const write = { key: newRequestId(), route, accountId, sentAt: Date.now() };
  if (subject) noteWrite(write);
  return track(write, () => follow(via, write, request));
}

/**
 * Settles once the end is known. A write that never arrived rejects with whatever stopped it, and
 * one whose end cannot be told with a `WriteError`.
 */
export async function sendWrite(via: Send, request: WriteRequest): Promise<Response> {
  const text = JSON.stringify([currentAccountId(), request.route, request.path, request.init.body]);
  const own = (latest =
    latest?.request === text ? latest : { request: text, answer: begin(via, request) });
  try {
    const { status, body } = await own.answer;
    const headers = { 'Content-Type': 'application/json' };
    return new Response(body === null ? null : JSON.stringify(body), { status, headers });
  } finally {
    if (latest === own) latest = undefined;
  }
}

/** Takes up what an earlier page, or an ended session, left unfinished. */
export function resumeWrites(accountId: AccountId, minAgeMs = 0): void {
  for (const write of notedWrites()) {
    const isOwn = write.accountId === null || write.accountId === accountId;
    const isSeenTo =
      followed.has(write.key) || writeStatus().unread.some(({ key }) => key === write.key);
    if (!isOwn || isSeenTo || Math.abs(Date.now() - write.sentAt) < minAgeMs) continue;
    void track(write, async () => {
      const outcome = await findOutcome(write);
      if (outcome) leaveToApp(afterEnd(write, outcome), outcome);
    });
  }
}
