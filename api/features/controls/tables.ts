import { Schema } from 'mongoose';
import { defineTable } from '../../ledger/index.ts';
import { defineModel } from '../../platform/db/model.ts';
import type { LimitPeriod } from '../../shared/accounts/own-limits.ts';
import type { FreezeCause } from '../../shared/controls.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import type { RollingTotal } from './rolling-total.ts';

/** The id of the control that covers every account and market. */
export const EVERYONE = 'everyone';

export interface Freeze {
  cause: FreezeCause;
  since: Time;
  /** Changes with each new finding. */
  revision: string;
}

export interface DepositLimit {
  amount: Micros;
  /** A raise that takes effect by itself. With no amount, the limit ends then. */
  next: { amount: Micros | null; at: Time } | null;
}

/** What a trader has laid on themselves. */
interface OwnLimits {
  excludedUntil?: Time;
  hasBuysToCancel?: boolean;
  depositLimits?: Partial<Record<LimitPeriod, DepositLimit | null>>;
  /** What arrived within the limits. */
  deposited?: RollingTotal;
  /** The part of the cash that arrived above them. */
  withdrawOnly?: Micros;
}

interface Closure {
  /** An attempt to close the account, while which nothing leaves its cash. It lapses after a crash. */
  closing?: { id: string; until: Time } | null;
  closedAt?: Time;
  /** Until then its e-mail address and wallets can open no other account. */
  reservedUntil?: Time | null;
  /** When what identifies its owner is next to be erased. Null once that is over. */
  eraseAt?: Time | null;
}

/** A stop on trading, for one account or for `EVERYONE`. It is in the ledger, so it has no lag. */
export interface ControlRow extends OwnLimits, Closure {
  _id: string;
  stopped?: boolean;
  /** Only for an account, and set by an operator. */
  withdrawalsHeldUntil?: Time | null;
  /** Only for `EVERYONE`. It stops withdrawals too, and an operator's halt is apart from it. */
  freeze?: Freeze | null;
}

export const controls = defineTable(
  'controls',
  new Schema<ControlRow>({
    _id: String,
    stopped: Boolean,
    withdrawalsHeldUntil: Number,
    freeze: Object,
    excludedUntil: Number,
    hasBuysToCancel: Boolean,
    depositLimits: Object,
    deposited: Object,
    withdrawOnly: BigInt,
    closing: Object,
    closedAt: Number,
    reservedUntil: Number,
    eraseAt: Number,
  })
    .index({ eraseAt: 1 }, { sparse: true })
    .index({ withdrawalsHeldUntil: 1 }, { sparse: true })
    .index({ hasBuysToCancel: 1 }, { partialFilterExpression: { hasBuysToCancel: true } }),
  { keepInMemory: true },
);

export interface OperatorAction {
  action: string;
  /** The id of the market, account, comment or transfer, if the action has one. */
  target: string | null;
  reason: string;
  /** Whatever else it concerned. */
  marketId?: string;
  accountId?: string;
  amount?: Micros;
  /** When what it imposed ends. */
  until?: Time;
}

export interface OperatorActionRow extends OperatorAction {
  _id: string;
  operatorId: string;
  createdAt: Time;
}

export const operatorActions = defineTable(
  'operator_actions',
  new Schema<OperatorActionRow>({
    _id: String,
    operatorId: String,
    action: String,
    target: String,
    reason: String,
    marketId: String,
    accountId: String,
    amount: BigInt,
    until: Number,
    createdAt: Number,
  }),
);

export const heartbeats = defineModel(
  'heartbeats',
  new Schema<{ _id: string; at: Time }>({ _id: String, at: Number }),
);
