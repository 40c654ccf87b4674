// Reads the balances of personal addresses and former treasuries, a hundred to a call. Unlike a
// history, a balance can have no hole, and a history is read only where the balance says so.
import type { Job } from '../../../platform/async/jobs.ts';
import { HunchError } from '../../../shared/errors.ts';
import { at } from '../../../shared/invariant.ts';
import { DAY, HOUR, MINUTE } from '../../../shared/time.ts';
import {
  ACCOUNTS_PER_CALL,
  chainFor,
  readUsdcAccounts,
  type Chain,
} from '../../../solana/index.ts';
import type { AddressRow } from '../../custody/index.ts';
import { isWithin } from '../../withdrawals/index.ts';
import type { TreasuryParts } from '../records.ts';
import { explainDifference } from './history.ts';

const PAUSE_MS = 2_000;
/** How often an address is read after its owner has asked for it. An exchange can take a while. */
const EXPECTATIONS = [
  { forMs: 5 * MINUTE, everyMs: 3_000 },
  { forMs: HOUR, everyMs: 30_000 },
];
const MOST_EXPECTED = 5 * ACCOUNTS_PER_CALL;
const RETRIES_PER_RUN = 5;
/** The part of the node's monthly calls that goes to addresses at which nobody expects anything. */
const ROUND_PART = 0.05;

/** The pause between calls that use up so much of a month's budget. */
export function pauseWithin({ settings }: Pick<TreasuryParts, 'settings'>, part: number): number {
  const { callsPerMonth } = settings.nodeLimits;
  return Math.max(PAUSE_MS, callsPerMonth === null ? 0 : (31 * DAY) / (callsPerMonth * part));
}

/** Waiting for a deposit comes out of the visitors' half of the budget, in a share of its own. */
export function onBehalfOfOwner(chain: Chain, { _id }: AddressRow): Chain {
  return chainFor(chain, { id: `deposits to ${_id}`, isSignedIn: true });
}

export function unlessOverBudget(error: unknown): void {
  if (!(error instanceof HunchError && error.code === 'rate_limited')) throw error;
}

async function look(deps: TreasuryParts, rows: AddressRow[], chain = deps.chain): Promise<void> {
  const { records, now } = deps;
  if (rows.length === 0) return;
  const idsOf = (some: AddressRow[]): string[] => some.map(({ _id }) => _id);
  const wallets = rows.map(({ _id, address }) => ({ address, tokenAccount: _id }));
  const { slot, accounts } = await readUsdcAccounts(chain, wallets);
  const books = await records.walletsAt(slot, idsOf(rows));

  const resolved: AddressRow[] = [];
  for (const [index, row] of rows.entries()) {
    const balance = accounts[index]?.amount ?? 0n;
    if (balance !== (books.get(row._id) ?? 0n)) {
      await explainDifference(deps, { row, slot, balance });
    } else if (row.retryAt !== null) {
      resolved.push(row);
    }
  }
  await records.updateAddresses(idsOf(resolved), { difference: null, retryAt: null });
  await records.updateAddresses(idsOf(rows), { lookedAt: now() });
}

export function expectedAddressesJob(deps: TreasuryParts): Job {
  const { records, chain, now } = deps;
  let calls = 0;
  return {
    name: 'watch-expected-addresses',
    everyMs: PAUSE_MS,
    async run() {
      for (const { forMs, everyMs } of EXPECTATIONS) {
        const rows = await records.addressesAskedAfter(now() - forMs, MOST_EXPECTED);
        for (let first = 0; first < rows.length; first += ACCOUNTS_PER_CALL) {
          const some = rows.slice(first, first + ACCOUNTS_PER_CALL);
          const due = some.filter(({ lookedAt }) => !isWithin(everyMs, lookedAt, now()));
          if (due.length === 0) break;
          // They pay in turn, so one who has used up their share holds up nobody.
          const payer = at(due, (calls += 1) % due.length);
          await look(deps, some, onBehalfOfOwner(chain, payer)).catch(unlessOverBudget);
        }
      }
    },
  };
}

/** Goes round all the addresses, and back to those that differ from the books. */
export function allAddressesJob(deps: TreasuryParts): Job {
  const { records, now } = deps;
  const pauseMs = pauseWithin(deps, ROUND_PART);
  let calledAt: number | undefined;
  return {
    name: 'watch-all-addresses',
    everyMs: PAUSE_MS,
    async run() {
      await look(deps, await records.addressesToRetry(now(), RETRIES_PER_RUN));
      if (isWithin(pauseMs, calledAt, now())) return;
      const rows = await records.longestUnreadAddresses(ACCOUNTS_PER_CALL);
      if (rows.every(({ lookedAt }) => isWithin(pauseMs, lookedAt, now()))) return;
      calledAt = now();
      await look(deps, rows);
    },
  };
}
