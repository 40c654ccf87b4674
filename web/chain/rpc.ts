// Calls to the Solana node, through the server's relay: public nodes refuse browsers.
import { api, hasStatus } from '../data/api/client.ts';
import { sleep } from '../data/util/sleep.ts';

const RATE_LIMIT_RETRIES = 5;
const FIRST_WAIT_MS = 500;
const CALL_TIMEOUT_MS = 30_000;

export interface InContext<Value> {
  context: { slot: number };
  value: Value;
}

export interface Lifetime {
  blockhash: string;
  lastValidBlockHeight: number;
}

interface Results {
  getAccountInfo: InContext<{ data: [base64: string, encoding: string] } | null>;
  getBalance: InContext<number>;
  getEpochInfo: { absoluteSlot: number; blockHeight: number };
  getLatestBlockhash: InContext<Lifetime>;
  getSignatureStatuses: InContext<(object | null)[]>;
  getSignaturesForAddress: { signature: string; err: unknown; memo?: string | null }[];
  getTransaction: {
    transaction: { message: { accountKeys: string[]; header: { numRequiredSignatures: number } } };
  } | null;
  getVersion: { 'solana-core': string };
  sendTransaction: string;
  simulateTransaction: InContext<{ err: unknown }>;
}

export const FINALIZED = { commitment: 'finalized' } as const;

/** The node's own "no", as opposed to no answer. */
export class NodeRefusal extends Error {
  override readonly name = 'NodeRefusal';
}

/** For a call that must fail rather than hang, because a payment waits on it. */
export function timeLimit(): { signal: AbortSignal } {
  return { signal: AbortSignal.timeout(CALL_TIMEOUT_MS) };
}

export async function rpc<Method extends keyof Results>(
  method: Method,
  ...params: unknown[]
): Promise<Results[Method]> {
  for (let retries = 0; ; retries += 1) {
    try {
      const request = { jsonrpc: '2.0' as const, id: 1, method, params };
      const { result, error } = await api.call('POST /api/solana/rpc', request, timeLimit());
      if (error) throw new NodeRefusal(error.message);
      return result as Results[Method];
    } catch (error) {
      if (!hasStatus(error, 429) || retries === RATE_LIMIT_RETRIES) throw error;
      await sleep(Math.max(FIRST_WAIT_MS * 2 ** retries, (error.retryAfterSeconds ?? 0) * 1000));
    }
  }
}
