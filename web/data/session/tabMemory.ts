// What one page leaves for the next in this tab, such as an address that was typed. The history's
// state would do, but nothing can wipe that, and Back would show it to the next account.
import { currentAccountId, type AccountId } from './account.ts';

const KEY = 'hunch:tab-memory';

interface Memory {
  accountId: AccountId;
  values: Record<string, string>;
}

/** Stands in for storage that is blocked, until the page is reloaded. */
let inMemory: Memory | null = null;

function read(): Memory | null {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Memory | null;
  } catch {
    return inMemory;
  }
}

function write(memory: Memory | null): void {
  inMemory = memory;
  try {
    if (memory) sessionStorage.setItem(KEY, JSON.stringify(memory));
    else sessionStorage.removeItem(KEY);
  } catch {
    // It is in memory.
  }
}

export function keepInTab(name: string, value: string): void {
  write({ accountId: currentAccountId(), values: { ...read()?.values, [name]: value } });
}

export function recallInTab(name: string): string | undefined {
  return read()?.values[name];
}

export function wipeTabUnlessOf(accountId: AccountId): void {
  if (read()?.accountId !== accountId) write(null);
}
