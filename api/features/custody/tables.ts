import { Schema } from 'mongoose';
import { defineTable } from '../../ledger/index.ts';
import { defineModel } from '../../platform/db/model.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import type { SignedTransaction } from '../../solana/index.ts';

/** A personal address, or a former treasury. Either is watched, and swept into the treasury. */
export interface AddressRow {
  /** Its USDC token account. */
  _id: string;
  address: string;
  /** The treasury whose key it has, or is derived from. */
  treasury: string;
  /** Null for a former treasury. The id is null for an account that a restore has lost. */
  owner: { id: string | null; depositReference: string } | null;
  /** Before this slot a former treasury was the treasury, and its transactions count as that. */
  firstSlot: number;
  /** When its owner last asked for it, which says that money is coming. */
  askedAt: Time;
  /** When its balance was last read. */
  lookedAt: Time;
  /** When it must be read again, whoever is waiting. */
  retryAt: Time | null;
  /** Set while its balance differs from the books, and its history has not said why. */
  difference: Difference | null;
  sweptAt: Time;
  /** A sweep may be on its way until then. */
  sweepAfter: Time;
  /** Whether the last try at a sweep found it frozen by USDC's issuer. */
  frozen?: boolean;
  /** When it was last searched for other tokens. */
  searchedAt: Time;
}

interface Difference {
  since: Time;
  balance: Micros;
  /** The signature from which its history is to be read further back. */
  before: string | null;
}

export const depositAddresses = defineModel(
  'deposit_addresses',
  new Schema<AddressRow>({
    _id: String,
    address: String,
    treasury: String,
    owner: Object,
    firstSlot: Number,
    askedAt: Number,
    lookedAt: Number,
    retryAt: Number,
    difference: Object,
    sweptAt: Number,
    sweepAfter: Number,
    frozen: Boolean,
    searchedAt: Number,
  })
    .index({ 'owner.id': 1 })
    .index({ askedAt: 1 })
    .index({ lookedAt: 1 })
    .index({ retryAt: 1 })
    .index({ searchedAt: 1 }),
);

/**
 * What the books say that a wallet other than the treasury holds: its deposits and transfers in,
 * less its transfers out. It is below zero while one out is recorded before the deposit that it moved.
 */
export interface WalletBalance {
  /** Its USDC token account. */
  _id: string;
  amount: Micros;
  cold: boolean;
}

export const walletBalances = defineTable(
  'wallet_balances',
  new Schema<WalletBalance>({ _id: String, amount: BigInt, cold: Boolean }).index({
    cold: 1,
    amount: -1,
  }),
);

export interface WalletChange {
  address: string;
  tokenAccount: string;
  cold: boolean;
  change: Micros;
}

/** USDC that moved between Hunch's own wallets, which changes nothing that is owed. */
export interface InternalTransfer {
  /** Its signature. */
  _id: string;
  slot: number;
  /** What left the treasury. */
  amount: Micros;
  /** What became of the other wallets. */
  changes: WalletChange[];
}

export const internalTransfers = defineTable(
  'internal_transfers',
  new Schema<InternalTransfer & { createdAt: Time }>({
    _id: String,
    slot: Number,
    amount: BigInt,
    changes: Object,
    createdAt: Number,
  }).index({ slot: 1 }),
);

export interface ColdTransfer {
  amount: Micros;
  attempt: SignedTransaction;
  signedAt: Time;
}

/** A cold wallet that has proved itself. It stays one when the host declares another. */
export interface ColdWalletRow {
  /** Its USDC token account. */
  _id: string;
  address: string;
  lastReturn: { signature: string; slot: number } | null;
  /** How many transfers to it have been signed. */
  transfers: number;
  /** The one that may yet land. */
  sending: ColdTransfer | null;
}

export const coldWallets = defineTable(
  'cold_wallets',
  new Schema<ColdWalletRow>({
    _id: String,
    address: String,
    lastReturn: Object,
    transfers: Number,
    sending: Object,
  }),
);
