// Changes to what a market says, once it is open. Each goes on its public record.
import { splitOutcome } from '../../engine/index.ts';
import { isRefusal, refuse, refuseField, type Refusal } from '../../shared/errors.ts';
import { MAX_CLARIFICATIONS } from '../../shared/limits.ts';
import { resolverOf } from '../../shared/markets/resolvers.ts';
import { appearanceOf } from '../../shared/markets/visible-text.ts';
import type { Micros } from '../../shared/money.ts';
import { toIso, type Time } from '../../shared/time.ts';
import { marketChanges, versionOf, type Authorship, type FieldChange } from '../changes.ts';
import { imageAt, type ImageChange } from '../images.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import type { Listing, MarketRow } from '../tables.ts';
import { ALREADY_RESOLVED, doDueWork, moveEndDate } from './lifecycle.ts';
import { reviseListing, wordsOf } from './listing.ts';
import { renewAfterAmendment } from './proposals.ts';

const TEXT_FIELDS = ['title', 'description', 'rules', 'category'] as const;

const FIXED_TERMS = refuse(
  'rules_locked',
  'This market is settled by the terms that it opened with, so its wording and end date are fixed.',
);

export type Amendment = Partial<Pick<Listing, (typeof TEXT_FIELDS)[number]> & { endsAt: Time }>;

function differences(row: MarketRow, amendment: Amendment): FieldChange[] {
  const { endsAt = row.endsAt } = amendment;
  const all: FieldChange[] = [
    ...TEXT_FIELDS.map((field) => ({
      field,
      from: row[field],
      to: amendment[field] ?? row[field],
    })),
    { field: 'endDate', from: toIso(row.endsAt), to: toIso(endsAt) },
  ];
  return all.filter(({ from, to }) => from !== to);
}

function putOnRecord(market: MarketDraft, fields: FieldChange[], by: Authorship): void {
  const { draft, row } = market[EDITOR];
  const change = { marketId: row._id, fields, version: versionOf(row), createdAt: draft.now };
  draft.insert(marketChanges, { _id: draft.nextId(), ...change, ...by });
}

/** Ends the orders and stops of the version before. */
function startVersion(market: MarketDraft, by: Authorship): void {
  const editor = market[EDITOR];
  editor.set({ version: versionOf(market.row) + 1 });
  renewAfterAmendment(market);
  if (by.role === 'creator') editor.set({ editedAt: editor.draft.now });
  if (market.row.status !== 'resolved' && editor.state.restingShares > 0n) {
    editor.set({ clearingBook: true });
    doDueWork(market);
  }
}

/**
 * Anything but a new category makes a new version. An end date to come reopens a closed market.
 * What is already so changes nothing.
 */
export function amend(
  market: MarketDraft,
  amendment: Amendment,
  by: Authorship,
): Refusal | undefined {
  const { row } = market;
  const fields = differences(row, amendment);
  if (fields.length === 0) return undefined;
  const isNewVersion = fields.some(({ field }) => field !== 'category');
  if (isNewVersion && resolverOf(row).hasFixedTerms) return FIXED_TERMS;
  const { title = row.title, description = row.description, rules = row.rules } = amendment;
  const { category = row.category, endsAt = row.endsAt } = amendment;
  if (endsAt !== row.endsAt) {
    if (row.status === 'resolved') return ALREADY_RESOLVED;
    if (row.proposal) {
      return refuse('already_proposed', 'Reject the proposed result before you move the end date.');
    }
    moveEndDate(market, endsAt);
  }

  const searchWords = wordsOf({ ...row, title, description });
  reviseListing(market, { title, description, rules, category, searchWords });
  if (isNewVersion) startVersion(market, by);
  putOnRecord(market, fields, by);
  return undefined;
}

/** Splits a new outcome from Other at `price`. The command needs everyone's holdings. */
export function addOutcome(
  market: MarketDraft,
  name: string,
  price: Micros,
  by: Authorship,
): Refusal | undefined {
  const editor = market[EDITOR];
  const { row } = market;
  if (row.otherOutcome === undefined) {
    return refuse(
      'rules_locked',
      'This market did not open with an Other, so its outcomes are fixed.',
    );
  }
  if (row.status !== 'active') return refuse('market_closed', 'This market no longer trades.');
  if (row.outcomeNames.some((taken) => appearanceOf(taken) === appearanceOf(name))) {
    return refuseField('name', 'This market already has an outcome of that name.');
  }
  const effects = splitOutcome(editor.state, row.otherOutcome, price, editor.draft.now);
  if (isRefusal(effects)) return effects;

  const outcomeNames = [...row.outcomeNames, name];
  editor.set({ outcomeNames, searchWords: wordsOf({ ...row, outcomeNames }) });
  editor.record(effects);
  editor.recordNewPool();
  startVersion(market, by);
  putOnRecord(market, [{ field: 'outcomes', from: null, to: name }], by);
  return undefined;
}

function describeImageChange(row: MarketRow, { outcome, imageId }: ImageChange): string {
  const verb = imageId === null ? 'Removed' : imageAt(row, outcome) === null ? 'Added' : 'Replaced';
  return `${verb} for ${outcome === null ? 'the market' : `“${row.outcomeNames[outcome] ?? ''}”`}`;
}

/**
 * A creator's change to an outcome's picture makes a new version, so that pictures cannot be
 * swapped under an order that is on its way.
 */
export function setImages(market: MarketDraft, wanted: ImageChange[], by: Authorship): void {
  const { row } = market;
  const changes = wanted.filter(({ outcome, imageId }) => imageId !== imageAt(row, outcome));
  if (changes.length === 0) return;
  const changeOf = (place: number | null): ImageChange | undefined =>
    changes.find(({ outcome }) => outcome === place);

  const own = changeOf(null);
  if (own) reviseListing(market, { imageId: own.imageId });
  if (changes.some((change) => change !== own)) {
    const outcomeImageIds = row.outcomeNames.map((_, outcome) => {
      const change = changeOf(outcome);
      return change ? change.imageId : imageAt(row, outcome);
    });
    reviseListing(market, { outcomeImageIds });
    if (by.role === 'creator') startVersion(market, by);
  }
  const to = changes.map((change) => describeImageChange(row, change)).join('. ');
  putOnRecord(market, [{ field: 'images', from: null, to }], by);
}

/** Sending the latest clarification again adds nothing. */
export function clarify(market: MarketDraft, text: string, by: Authorship): Refusal | undefined {
  const editor = market[EDITOR];
  const { status, clarifications } = market.row;
  if (resolverOf(market.row).hasFixedTerms) return FIXED_TERMS;
  const last = clarifications.at(-1);
  if (last?.text === text) return undefined;
  if (status === 'resolved') return refuse('already_resolved', 'This market is resolved.');
  if (clarifications.length >= MAX_CLARIFICATIONS) {
    return refuse('limit_reached', `A market takes at most ${MAX_CLARIFICATIONS} clarifications.`);
  }
  // Its time is what names it, so no two share one.
  const createdAt = Math.max(editor.draft.now, (last?.createdAt ?? 0) + 1);
  editor.revise({ clarifications: [...clarifications, { text, createdAt }] });
  putOnRecord(market, [{ field: 'clarification', from: null, to: text }], by);
  return undefined;
}

/** It leaves the rules, but stays on the record, since traders may have gone by it. */
export function removeClarification(
  market: MarketDraft,
  createdAt: Time,
  by: Authorship,
): Refusal | undefined {
  const { clarifications } = market.row;
  const removed = clarifications.find((each) => each.createdAt === createdAt);
  if (!removed) return refuse('not_found', 'This market has no such clarification.');
  reviseListing(market, { clarifications: clarifications.filter((each) => each !== removed) });
  putOnRecord(market, [{ field: 'clarification', from: removed.text, to: null }], by);
  return undefined;
}
