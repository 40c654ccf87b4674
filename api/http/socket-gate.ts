import type { Context } from 'koa';
import type { Settings } from '../platform/config/settings.ts';
import type { Cluster } from '../shared/custody/clusters.ts';
import { HunchError } from '../shared/errors.ts';
import type { Identity } from './admission.ts';
import type { Gate } from './api.ts';
import { networkOf } from './client-address.ts';
import { requireOwnSite } from './origin.ts';
import { tooMany } from './rate-limits.ts';

/** For one account or address, in one process. */
export const maxOpenSockets = (cluster: Cluster): number =>
  cluster === 'localnet' ? 10_000 : 1_000;

/** What an admitted socket may do. */
export interface SocketPass {
  identity: Identity | null;
  /** False once the account or address has sent too many, over all its sockets. */
  countMessages: (count: number) => Promise<boolean>;
  /** To be called once, when the connection ends. */
  release: () => void;
}

/** Holds a request for a socket to the rules of the API, and throws what the API would. */
export function createSocketGate(
  settings: Pick<Settings, 'cluster' | 'publicUrl'>,
  { sessions, admission, countCalls }: Gate,
): (ctx: Context) => Promise<SocketPass> {
  const open = new Map<string, number>();
  const maxOpen = countCalls ? maxOpenSockets(settings.cluster) : Infinity;

  function noteOpen(caller: string, change: 1 | -1): void {
    const count = (open.get(caller) ?? 0) + change;
    if (count > maxOpen) {
      throw new HunchError('rate_limited', `At most ${maxOpen} sockets may be open at once.`);
    }
    if (count > 0) open.set(caller, count);
    else open.delete(caller);
  }

  async function countOpening(caller: string): Promise<void> {
    const status = await countCalls?.('sockets', caller, 1);
    if (status?.allowed === false) throw tooMany('new sockets', status);
  }

  return async (ctx) => {
    requireOwnSite(ctx, settings.publicUrl);
    const network = networkOf(ctx.ip);
    const identity = await admission
      .identify(ctx, sessions.of(ctx))
      .catch(async (error: unknown) => {
        await countOpening(network);
        throw error;
      });
    const caller = identity?.userId ?? network;
    await countOpening(caller);
    noteOpen(caller, 1);
    return {
      identity,
      countMessages: async (count) =>
        (await countCalls?.('messages', caller, count))?.allowed ?? true,
      release: () => noteOpen(caller, -1),
    };
  };
}
