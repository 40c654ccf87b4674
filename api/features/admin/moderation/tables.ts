import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';
import type { CaseStatus } from '../../../shared/controls.ts';
import type { Time } from '../../../shared/time.ts';

/** A market, or with `commentId` one of its comments. */
export interface Subject {
  marketId: string;
  commentId?: string | undefined;
}

/** Where one subject stands with the operators, however many have reported it. */
export interface CaseRow {
  _id: string;
  marketId: string;
  commentId: string | null;
  status: CaseStatus;
  since: Time;
}

export const cases = defineModel(
  'report_cases',
  new Schema<CaseRow>({
    _id: String,
    marketId: String,
    commentId: String,
    status: String,
    since: Number,
  }).index({ status: 1, since: 1, _id: 1 }),
);

export const caseIdOf = ({ marketId, commentId }: Subject): string => commentId ?? marketId;

export interface ReportRow {
  /** Derived from the case and the reporter, who so counts once. */
  _id: string;
  caseId: string;
  reporterId: string;
  reason: string;
  createdAt: Time;
}

export const reportRows = defineModel(
  'reports',
  new Schema<ReportRow>({
    _id: String,
    caseId: String,
    reporterId: String,
    reason: String,
    createdAt: Number,
  }).index({ caseId: 1, createdAt: -1 }),
);
