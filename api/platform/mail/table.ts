import { Schema } from 'mongoose';
import { defineModel } from '../db/model.ts';

/** In the order in which they are sent. */
export const PRIORITIES = { link: 0, operator: 1, alert: 2, bulk: 3 } as const;

export interface OutboxRow {
  _id: string;
  status: 'queued' | 'sending' | 'sent' | 'failed';
  priority: number;
  topic?: string;
  /** The recipient, subject and text. Removed once it is sent or has failed. */
  encrypted?: string;
  createdAt: number;
  /** When to try next. While it is `sending`, when to take the sender for dead. */
  dueAt?: number;
  attempts: number;
  giveUpAt: number;
  sentAt?: number;
  firstFailedAt?: number;
  /** What the mail server last said. */
  failure?: string;
  /** Set when it is sent or has failed. */
  expiresAt?: Date;
}

export const outboxRows = defineModel(
  'mail_outbox',
  new Schema<OutboxRow>({
    _id: String,
    status: String,
    priority: Number,
    topic: String,
    encrypted: String,
    createdAt: Number,
    dueAt: Number,
    attempts: Number,
    giveUpAt: Number,
    sentAt: Number,
    firstFailedAt: Number,
    failure: String,
    expiresAt: Date,
  })
    .index({ priority: 1, dueAt: 1 })
    .index({ topic: 1, createdAt: 1 })
    .index({ sentAt: 1 }, { sparse: true })
    .index({ firstFailedAt: 1 }, { sparse: true })
    .index({ expiresAt: 1 }, { expireAfterSeconds: 0 }),
);
