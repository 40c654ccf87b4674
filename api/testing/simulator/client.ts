// Sends requests as a careful program does, and holds Hunch to each answer.
import { isDeepStrictEqual } from 'node:util';
import type { TreasuryParts } from '../../features/treasury/records.ts';
import { HunchError, type ErrorCode } from '../../shared/errors.ts';
import type { Scene } from './scene.ts';
import { isOutage, type Server } from './server.ts';

/** Neither is stored, so a copy of the request may be answered otherwise. */
const MISTAKES: ErrorCode[] = ['invalid', 'not_found'];

/** What a handler gives where the route answers 202. */
export const PENDING = Symbol('pending');

export interface Request {
  /** What kind of command it is, for the report. */
  kind: string;
  handle: (parts: TreasuryParts) => Promise<unknown>;
  /** It has an id: every copy gets one answer, and a refusal means that it never happens. */
  id?: string;
  /** Whether its effect is durable. It must be from the moment that it is acknowledged. */
  happened?: () => boolean;
}

type Reply = { answer: unknown } | { refused: ErrorCode };

export class Client {
  /** Copies of requests that still wait for an answer. */
  waiting = 0;
  private readonly firstReplies = new Map<Request, Reply>();

  constructor(
    private readonly scene: Scene,
    private readonly servers: Server[],
  ) {}

  send(request: Request): void {
    const { scene } = this;
    scene.count(`command: ${request.kind}`);
    scene.follow(this.persist(request, 0));
    if (scene.strikes('duplicate request')) {
      scene.follow(this.persist(request, scene.chance.pick([0, 5, 500, 20_000])));
    }
  }

  *brokenAnswers(): Generator<string> {
    for (const [{ kind, id, happened }, reply] of this.firstReplies) {
      if (happened && happened() !== 'answer' in reply) {
        yield `The ${kind} ${id} ${'answer' in reply ? 'was lost' : 'was refused, yet happened'}.`;
      }
    }
  }

  private async persist(request: Request, delayMs: number): Promise<void> {
    const { scene } = this;
    this.waiting += 1;
    if (delayMs > 0) await scene.clock.sleep(delayMs);
    while (!(await this.attempt(request)) || scene.strikes('lost answer')) {
      scene.count('retries');
      await scene.clock.sleep(scene.chance.between(200, 2_000));
    }
    this.waiting -= 1;
  }

  /** False if there is no answer yet. */
  private async attempt(request: Request): Promise<boolean> {
    try {
      const answer = await this.scene.chance.pick(this.servers).serve(request.handle);
      if (answer === PENDING) return false;
      this.hold(request, { answer });
    } catch (error) {
      if (isOutage(error)) return false;
      if (!(error instanceof HunchError)) throw error;
      if (!MISTAKES.includes(error.code)) this.hold(request, { refused: error.code });
    }
    return true;
  }

  private hold(request: Request, reply: Reply): void {
    const { scene } = this;
    const { kind, id, happened } = request;
    if ('answer' in reply && happened?.() === false) {
      scene.fail(`A ${kind} was acknowledged, but is not durable.`);
    }
    if (id === undefined) return;

    const first = this.firstReplies.get(request);
    if (!first) {
      this.firstReplies.set(request, reply);
      scene.count('answer' in reply ? `accepted: ${kind}` : `refused: ${reply.refused}`);
    } else if (!isDeepStrictEqual(first, reply)) {
      scene.fail(`Two copies of the ${kind} ${id} were answered differently.`);
    }
  }
}
