// The record of when people could not act. Every command may read it, with no need to ask.
import { Schema, type Connection } from 'mongoose';
import type { Clock } from '../platform/time/clock.ts';
import type { Interruption, Timeline } from '../platform/time/deadlines.ts';
import type { Time } from '../shared/time.ts';
import type { Draft, LedgerView } from './draft.ts';
import { defineTable, rowKey } from './table.ts';

/** Far more than fall within any one window. */
const MAX_KEPT = 500;
const ALL = 'all';

interface InterruptionsRow {
  _id: string;
  list: Interruption[];
}

export const interruptions = defineTable(
  'interruptions',
  new Schema<InterruptionsRow>({ _id: String, list: Object }),
  { keepInMemory: true },
);

export const INTERRUPTIONS_ROW = rowKey(interruptions, ALL);

const listIn = (view: LedgerView): Interruption[] => view.get(interruptions, ALL)?.list ?? [];

function timelineOf(list: Interruption[], now: Time, downSince: Time | null): Timeline {
  if (downSince === null) return { now, interruptions: list };
  return { now, interruptions: [...list, { cause: 'downtime', since: downSince, until: null }] };
}

export function timelineIn(view: LedgerView): Timeline {
  return timelineOf(listIn(view), view.now, view.doubts.downSince);
}

export async function readTimeline(deps: { db: Connection; clock: Clock }): Promise<Timeline> {
  // Before the read, since downtime leaves the doubts only once it is in the row.
  const [now, { downSince }] = [deps.clock.now(), deps.clock.doubts()];
  const row = await interruptions.model(deps.db).findById(ALL).lean();
  return timelineOf(row?.list ?? [], now, downSince);
}

function store(draft: Draft, list: Interruption[]): void {
  const kept = list.filter(({ until }, index) => until === null || list.length - index <= MAX_KEPT);
  draft.update(interruptions, ALL, { list: kept });
}

/** Begins or ends one, unless it stands so already. */
export function setInterrupted(draft: Draft, cause: 'freeze' | 'halt', lasts: boolean): void {
  const list = listIn(draft);
  const open = list.find((each) => each.cause === cause && each.until === null);
  if (lasts && !open) store(draft, [...list, { cause, since: draft.now, until: null }]);
  if (!lasts && open) store(draft, list.with(list.indexOf(open), { ...open, until: draft.now }));
}

/** Records one that ends now. What a fast clock once recorded is brought back to the present. */
export function addInterruption(draft: Draft, cause: 'downtime' | 'restore', since: Time): void {
  const { now } = draft;
  const list = [...listIn(draft), { cause, since, until: now }].map((each) => ({
    cause: each.cause,
    since: Math.min(each.since, now),
    until: each.until === null ? null : Math.min(each.until, now),
  }));
  store(draft, list);
}
