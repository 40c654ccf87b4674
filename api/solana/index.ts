export type { Chain, ChainOptions } from './chain.ts';
export { sealKeys, unsealKeys, withTreasury } from './former-keys.ts';
export { chainFor, openChain } from './open-chain.ts';
export { readOtherTokens } from './other-tokens.ts';
export {
  outflowBetween,
  readOutflowCounter,
  startOutflowCounter,
  type CounterReading,
} from './outflow-counter.ts';
export { hasUsdcAccount, inspectPayee, openUsdcAccount, signPayout } from './payouts.ts';
export {
  ACCOUNTS_PER_CALL,
  personalKey,
  readUsdcAccounts,
  signSweep,
  treasuryKeyOf,
} from './own-wallets.ts';
export type { Practice } from './practice.ts';
export { estimateUnitPrice, raiseUnitPrice } from './priority-fees.ts';
export { signPublicMemo } from './public-memo.ts';
export { relay } from './relay.ts';
export { RpcError, type ListedSignature, type Rpc } from './rpc.ts';
export { fatesOf, sign, type Fate, type SignedTransaction } from './sending.ts';
export { readUsdc, tokenAccountOf, type TokenAccount } from './tokens.ts';
export type { ChainTransaction, TokenChange } from './transaction.ts';
export { readOutflow, readTransfer, type Outflow } from './transfers.ts';
export { RateLimited, type RpcReply, type RpcRequest, type Transport } from './transport.ts';
export { readTreasuryAccounts, type TreasuryAccounts } from './treasury.ts';
