import type { Chain } from './chain.ts';
import { METHOD_NOT_FOUND, type RpcReply, type RpcRequest } from './transport.ts';

/** What a browser needs to build, send and follow a transfer. The host pays for each call. */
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
  'getVersion',
  'isBlockhashValid',
  'sendTransaction',
  'simulateTransaction',
]);

/** The local chain's own list is short, and other Hunch processes need all of it. */
export async function relay(chain: Chain, request: RpcRequest): Promise<RpcReply> {
  const allowed = chain.cluster === 'localnet' || RELAYED_METHODS.has(request.method);
  return allowed ? chain.rpc.send(request) : { error: METHOD_NOT_FOUND };
}
