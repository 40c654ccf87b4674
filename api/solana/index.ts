export { openChain, type Chain, type ChainOptions } from './chain.ts';
export { payoutProblem, signPayout, type Payout } from './payouts.ts';
export type { Practice } from './practice.ts';
export { relay } from './relay.ts';
export { RpcError, type ListedSignature, type Rpc } from './rpc.ts';
export { fatesOf, type Fate, type SignedTransaction } from './sending.ts';
export { readUsdc } from './tokens.ts';
export { readTransfer, type Transfer } from './transfers.ts';
export { RateLimited, type RpcReply, type RpcRequest, type Transport } from './transport.ts';
