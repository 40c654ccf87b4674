import type { Time } from '../shared/durations.ts';
import type { BatchContent } from './batch.ts';
import type { Loaded } from './cache.ts';
import { execute, type Command, type Needs, type Query } from './command.ts';
import { Draft } from './draft.ts';

/** A batch takes no further command once it has written this many rows. */
const FULL_BATCH_ROWS = 2_000;

/** A command or query whose caller is waiting. */
export interface Request {
  work: Command<unknown> | Query<unknown>;
  needs: Needs;
  /** By `Timing.elapsed`. */
  askedAt: number;
  resolve: (answer: unknown) => void;
  reject: (error: unknown) => void;
}

export interface Round {
  content: BatchContent;
  answers: Map<Request, unknown>;
  /** Those for which the batch had no room. */
  leftOver: Request[];
}

/** Decides the commands in order, then answers the queries from the state that they leave. */
export function decideRound(requests: Request[], loaded: Loaded, seq: number, now: Time): Round {
  const draft = new Draft(loaded, seq, now);
  const answers = new Map<Request, unknown>();
  const leftOver: Request[] = [];

  for (const request of requests) {
    if ('look' in request.work) continue;
    if (draft.size >= FULL_BATCH_ROWS) leftOver.push(request);
    else answers.set(request, execute(request.work, draft));
  }
  const content = draft.finish();
  for (const request of requests) {
    if ('look' in request.work) answers.set(request, request.work.look(draft));
  }
  return { content, answers, leftOver };
}
