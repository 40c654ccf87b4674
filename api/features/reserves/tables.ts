import { Schema } from 'mongoose';
import { defineModel } from '../../platform/db/model.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import type { SignedTransaction } from '../../solana/index.ts';
import type { Reserves } from '../treasury/index.ts';
import type { Page } from './tree.ts';

export interface RootRow extends Omit<Reserves, 'untraceable' | 'holdings'> {
  /** The edition, padded so that it sorts as text. */
  _id: string;
  edition: number;
  hash: string;
  total: Micros;
  /** The secret from which the salts and places of its leaves follow. It never leaves the server. */
  seed: string;
  pageCount: number;
  createdAt: Time;
}

export const roots = defineModel(
  'reserve_roots',
  new Schema<RootRow>({
    _id: String,
    edition: Number,
    hash: String,
    total: BigInt,
    slot: Number,
    onChain: BigInt,
    owed: BigInt,
    inFlight: BigInt,
    ledgerHead: Object,
    seed: String,
    pageCount: Number,
    createdAt: Number,
  }),
);

export interface RootMemoRow {
  /** The day, in UTC. */
  _id: string;
  edition: number;
  treasury: string;
  text: string;
  attempt: SignedTransaction | null;
  attempts: number;
  signedAt: Time;
  isFinal: boolean;
}

export const rootMemos = defineModel(
  'reserve_memos',
  new Schema<RootMemoRow>({
    _id: String,
    edition: Number,
    treasury: String,
    text: String,
    attempt: Object,
    attempts: Number,
    signedAt: Number,
    isFinal: Boolean,
  }),
);

export interface PageRow extends Page {
  edition: number;
  number: number;
}

export const pages = defineModel(
  'reserve_pages',
  new Schema<PageRow>({ edition: Number, number: Number, leaves: String, path: Object }).index({
    edition: 1,
    number: 1,
  }),
);

export interface ReservesCheck {
  slot: number;
  onChain: Micros;
  owed: Micros;
  /** The parts of `onChain`. A check from before there were other wallets has none. */
  wallets?: Record<'hot' | 'unswept' | 'cold', Micros>;
  isShort: boolean;
  checkedAt: Time;
}

export const checks = defineModel(
  'reserve_checks',
  new Schema<ReservesCheck & { _id: 'last' }>({
    _id: String,
    slot: Number,
    onChain: BigInt,
    owed: BigInt,
    wallets: Object,
    isShort: Boolean,
    checkedAt: Number,
  }),
);

export const jobClaims = defineModel(
  'reserve_turns',
  new Schema<{ _id: string; takenAt: Time; subject: string }>({
    _id: String,
    takenAt: Number,
    subject: String,
  }),
);
