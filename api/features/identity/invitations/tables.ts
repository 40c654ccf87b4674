import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';
import type { Time } from '../../../shared/time.ts';
import type { SignUpMode } from '../../../shared/venue/invitations.ts';

export interface InvitationRow {
  _id: string;
  code: string;
  note: string;
  uses: number;
  maxUses: number;
  revoked: boolean;
  createdAt: Time;
  expiresAt: Time | null;
}

export const invitations = defineModel(
  'invitations',
  new Schema<InvitationRow>({
    _id: String,
    code: String,
    note: String,
    uses: Number,
    maxUses: Number,
    revoked: Boolean,
    createdAt: Number,
    expiresAt: Number,
  })
    .index({ code: 1 }, { unique: true })
    .index({ createdAt: -1, _id: -1 }),
);

export const signUpModes = defineModel(
  'sign_up_mode',
  new Schema<{ _id: string; mode: SignUpMode }>({ _id: String, mode: String }),
);
