// What the screen has to say about writes: those with no answer yet, and ends that no form showed.
import { useSyncExternalStore } from 'react';
import { createSignal } from '../util/signal.ts';
import { forgetWrite, type Write } from './journal.ts';
import type { Outcome } from './outcome.ts';

export interface EndedWrite extends Write {
  outcome: Outcome;
}

interface WriteStatus {
  unanswered: readonly Write[];
  /** Each stays in the journal until it has been read. */
  unread: readonly EndedWrite[];
}

const NONE: WriteStatus = { unanswered: [], unread: [] };
const changed = createSignal();
const lateListeners = new Set<(write: EndedWrite) => void>();
let status = NONE;

function update(change: Partial<WriteStatus>): void {
  status = { ...status, ...change };
  changed.emit();
}

export const writeStatus = (): WriteStatus => status;

export function useWriteStatus(): WriteStatus {
  return useSyncExternalStore(changed.subscribe, writeStatus, () => NONE);
}

export async function whileUnanswered<T>(write: Write, lookUp: () => Promise<T>): Promise<T> {
  update({ unanswered: [...status.unanswered, write] });
  try {
    return await lookUp();
  } finally {
    update({ unanswered: status.unanswered.filter((other) => other !== write) });
  }
}

export function keepUntilRead(write: EndedWrite): void {
  update({ unread: [...status.unread, write] });
}

export function markRead(write: EndedWrite): void {
  forgetWrite(write);
  update({ unread: status.unread.filter((other) => other !== write) });
}

/** Hears of an end that had to be looked up, just before its form does, which may have closed. */
export function onLateEnd(listener: (write: EndedWrite) => void): () => void {
  lateListeners.add(listener);
  return () => lateListeners.delete(listener);
}

export function announceLateEnd(write: EndedWrite): void {
  for (const listener of lateListeners) listener(write);
}
