import { Schema } from 'mongoose';
import { defineModel } from '../../platform/db/model.ts';
import type { DigestChannel, DigestFrequency } from '../../shared/accounts/digest.ts';
import type { Time } from '../../shared/time.ts';

export interface VisitRow {
  /** The account's id. */
  _id: string;
  /** The time of the newest recap that any of its devices has shown. */
  seenAt: Time;
  /** What that was at the end of the visit before. */
  previousSeenAt: Time | null;
}

export const visits = defineModel(
  'visits',
  new Schema<VisitRow>({ _id: String, seenAt: Number, previousSeenAt: Number }),
);

/** It stays when the digest is turned off, so that the link of an old e-mail always works. */
export interface DigestRow {
  /** The account's id. */
  _id: string;
  frequency: DigestFrequency;
  channel: DigestChannel;
  timeZone: string;
  /** Lets its holder turn the digest off, and nothing else. */
  token: string;
  /** Absent while it is off. */
  dueAt?: Time;
  /** The next one tells of nothing earlier. */
  coveredUntil: Time;
}

export const digests = defineModel(
  'digests',
  new Schema<DigestRow>({
    _id: String,
    frequency: String,
    channel: String,
    timeZone: String,
    token: String,
    dueAt: Number,
    coveredUntil: Number,
  })
    .index({ dueAt: 1 }, { sparse: true })
    .index({ token: 1 }),
);
