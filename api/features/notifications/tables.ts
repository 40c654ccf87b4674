import { Schema } from 'mongoose';
import { defineModel } from '../../platform/db/model.ts';
import type {
  AlertDirection,
  NoticeKind,
  OptionalNoticeKind,
} from '../../shared/accounts/notices.ts';
import type { Position, TransactionType } from '../../shared/markets/trading.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';

export interface NoticeContent {
  title: string;
  body: string;
  /** What it is about, such as a market's title. */
  subject?: string;
  /** The page that a tap opens, such as `/settings`. */
  path: string;
  /** The proposal that it offers to accept. */
  proposalId?: string;
}

export interface NoticeRow extends NoticeContent {
  /** The account's id, a colon, and a digest of the notice's key. */
  _id: string;
  accountId: string;
  kind: NoticeKind;
  read: boolean;
  /** Moves forward when the notice takes in more news. */
  createdAt: Time;
  expiresAt: Date;
  /** When to try next to push it. Absent once there is nothing left to try. */
  pushAt?: Time;
  /** Names the round of pushing that holds it now. */
  pushRound?: string;
  pushAttempts?: number;
  /** The devices that need no further try. */
  pushedTo?: string[];
  /** Since when it has waited to be e-mailed. Absent once the outbox has it. */
  mailAt?: Time;
}

export const noticeRows = defineModel(
  'notices',
  new Schema<NoticeRow>({
    _id: String,
    accountId: String,
    kind: String,
    title: String,
    body: String,
    subject: String,
    path: String,
    proposalId: String,
    read: Boolean,
    createdAt: Number,
    expiresAt: Date,
    pushAt: Number,
    pushRound: String,
    pushAttempts: Number,
    pushedTo: Object,
    mailAt: Number,
  })
    .index({ accountId: 1, createdAt: -1, _id: -1 })
    .index({ accountId: 1, kind: 1, createdAt: -1, _id: -1 })
    .index({ pushAt: 1 }, { sparse: true })
    .index({ mailAt: 1 }, { sparse: true })
    .index({ expiresAt: 1 }, { expireAfterSeconds: 0 }),
);

export interface PreferenceRow {
  /** The account's id. */
  _id: string;
  off: OptionalNoticeKind[];
}

export const preferenceRows = defineModel(
  'notice_preferences',
  new Schema<PreferenceRow>({ _id: String, off: [String] }),
);

export interface PushKeyRow {
  _id: 'vapid';
  publicKey: string;
  encryptedPrivateKey: string;
  /** Format 2 stored this in place of the encrypted key. */
  privateKey?: string;
}

export const pushKeyRows = defineModel(
  'push_keys',
  new Schema<PushKeyRow>({
    _id: String,
    publicKey: String,
    encryptedPrivateKey: String,
    privateKey: String,
  }),
);

/** A browser's subscription to Web Push. */
export interface DeviceRow {
  /** A digest of the endpoint, so that a browser belongs to one account at a time. */
  _id: string;
  accountId: string;
  /** It is pushed to only while this session lasts. */
  sessionId: string;
  endpoint: string;
  p256dh: string;
  auth: string;
  renewedAt: Time;
}

export const deviceRows = defineModel(
  'push_devices',
  new Schema<DeviceRow>({
    _id: String,
    accountId: String,
    sessionId: String,
    endpoint: String,
    p256dh: String,
    auth: String,
    renewedAt: Number,
  }).index({ accountId: 1, renewedAt: -1 }),
);

/** It is deleted once it has been reached, or its market no longer trades. */
export interface AlertRow {
  _id: string;
  accountId: string;
  marketId: string;
  outcome: number;
  direction: AlertDirection;
  price: Micros;
  createdAt: Time;
}

export const alertRows = defineModel(
  'price_alerts',
  new Schema<AlertRow>({
    _id: String,
    accountId: String,
    marketId: String,
    outcome: Number,
    direction: String,
    price: BigInt,
    createdAt: Number,
  })
    .index({ accountId: 1, createdAt: -1 })
    .index({ marketId: 1, outcome: 1, direction: 1, price: 1 }),
);

/** The sum of a group's lines of one type on one position. */
export interface Leg {
  type: TransactionType;
  /** Absent for what a pool returns. */
  claim?: { outcome: number; position: Position };
  shares: Micros;
  amount: Micros;
}

/** An account's fills, or its payouts, in one market, which one notice tells of. */
export interface NoticeGroup {
  _id: string;
  kind: 'fill' | 'payout';
  accountId: string;
  marketId: string;
  /** The key of its notice. */
  key: string;
  startedAt: Time;
  lineCount: number;
  /** The order that filled, while there has been only one. */
  orderId: string | null;
  legs: Leg[];
  expiresAt: Date;
}

export const groupRows = defineModel(
  'notice_runs',
  new Schema<NoticeGroup>({
    _id: String,
    kind: String,
    accountId: String,
    marketId: String,
    key: String,
    startedAt: Number,
    lineCount: Number,
    orderId: String,
    legs: [Object],
    expiresAt: Date,
  }).index({ expiresAt: 1 }, { expireAfterSeconds: 0 }),
);

/** How far each job that follows the ledger has read. */
export const cursorRows = defineModel(
  'notice_bookmarks',
  new Schema<{ _id: string; position: string }>({ _id: String, position: String }),
);

/** The lines of withdrawals that were still on their way when the cursor passed them. */
export const pendingWithdrawalRows = defineModel(
  'awaited_withdrawals',
  new Schema<{ _id: string }>({ _id: String }),
);
