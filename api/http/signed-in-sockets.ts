import type { WebSocket } from 'ws';
import type { Identity } from './admission.ts';

const SIGNED_OUT = 4001;
/** How long a quiet socket outlives a session or key that was ended through another process. */
const RECHECK_INTERVAL_MS = 5_000;

/** Closes each socket whose session has ended or whose key is revoked. */
export class SignedInSockets {
  readonly #byAccount = new Map<string, Map<WebSocket, Identity>>();
  // One timer for all, so that the lookups merge into a few queries.
  readonly #timer = setInterval(() => {
    for (const userId of this.#byAccount.keys()) this.recheck(userId);
  }, RECHECK_INTERVAL_MS);

  add(client: WebSocket, identity: Identity): void {
    const own = this.#byAccount.get(identity.userId) ?? new Map<WebSocket, Identity>();
    this.#byAccount.set(identity.userId, own.set(client, identity));
    client.on('close', () => {
      own.delete(client);
      if (own.size === 0) this.#byAccount.delete(identity.userId);
    });
  }

  recheck(userId: string): void {
    for (const [client, { isLive }] of this.#byAccount.get(userId) ?? []) {
      isLive().then(
        (live) => live || client.close(SIGNED_OUT, 'The session or key has ended'),
        // Nothing private is sent without a check that succeeds, so an outage closes nothing.
        () => undefined,
      );
    }
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
