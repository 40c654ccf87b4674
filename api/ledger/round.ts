import type { BatchContent } from './batch.ts';
import { execute, type Command, type Needs, type Query } from './command.ts';
import type { Draft } from './draft.ts';

/** A batch takes no further command once it has written this many rows. */
const FULL_BATCH_ROWS = 2_000;

/** A command or query whose caller is waiting. */
export interface Request<N extends Needs, D extends Draft> {
  work: Command<unknown, N, D> | Query<unknown, N, D>;
  needs: N;
  /** By `Timing.elapsed`. */
  askedAt: number;
  resolve: (answer: unknown) => void;
  reject: (error: unknown) => void;
}

export interface Round<R> {
  content: BatchContent;
  answers: Map<R, unknown>;
  /** Those for which the batch had no room. */
  leftOver: R[];
}

/** Decides the commands in order, then answers the queries from the state that they leave. */
export function decideRound<D extends Draft, R extends Request<Needs, D>>(
  requests: R[],
  draft: D,
): Round<R> {
  const answers = new Map<R, unknown>();
  const leftOver: R[] = [];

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
