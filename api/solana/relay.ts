import { z } from 'zod';
import { MOST_LISTED } from '../shared/custody/root-memo.ts';
import type { Chain } from './chain.ts';
import { METHOD_NOT_FOUND, type RpcReply, type RpcRequest } from './transport.ts';

/** What a browser needs to send a transfer and to read a root's memo. The host pays for each call. */
const RELAYED_METHODS: ReadonlySet<string> = new Set([
  'getAccountInfo',
  'getBalance',
  'getBlockHeight',
  'getEpochInfo',
  'getGenesisHash',
  'getLatestBlockhash',
  'getMinimumBalanceForRentExemption',
  'getSignatureStatuses',
  'getTokenAccountBalance',
  'getTransaction',
  'getVersion',
  'isBlockhashValid',
  'sendTransaction',
  'simulateTransaction',
]);

const shortPage = z.object({ limit: z.number().max(MOST_LISTED) });

function isRelayed({ method, params }: RpcRequest): boolean {
  return method === 'getSignaturesForAddress'
    ? shortPage.safeParse(params[1]).success
    : RELAYED_METHODS.has(method);
}

/** The local chain's own list is short, and other Hunch processes need all of it. */
export async function relay(chain: Chain, request: RpcRequest): Promise<RpcReply> {
  const allowed = chain.cluster === 'localnet' || isRelayed(request);
  return allowed ? chain.rpc.send(request) : { error: METHOD_NOT_FOUND };
}
