// Tokens other than USDC at personal addresses. They are shown to operators, and never credited.
import type { Connection } from 'mongoose';
import type { Page } from '../../../http/route.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import { HOUR, MINUTE, toIso, type Time } from '../../../shared/time.ts';
import type { OtherTokenView } from '../../../shared/views.ts';
import { readOtherTokens, type Chain } from '../../../solana/index.ts';
import { claimSearch, type AddressRow } from '../../custody/index.ts';
import type { Deps } from '../../deps.ts';
import { publicProfiles } from '../../identity/index.ts';
import { isWithin } from '../../withdrawals/index.ts';
import { otherTokens } from '../tables.ts';
import { onBehalfOfOwner, pauseWithin, unlessOverBudget } from './watcher.ts';

const PAUSE_MS = 5_000;
const CALLS_PER_SEARCH = 3;
/** No call reads several wallets' tokens, so the round of all addresses is very slow. */
const ROUND_PART = 0.01 / CALLS_PER_SEARCH;
/** For an address that its owner asked for in the last hour, if the node's calls are limited. */
const EXPECTED_EVERY_MS = 5 * MINUTE;

async function search({ db, now }: Deps, chain: Chain, row: AddressRow): Promise<void> {
  const { address, owner } = row;
  const found = await readOtherTokens(chain, address);
  for (const { account, amount, ...token } of found) {
    const fields = { ...token, address, accountId: owner?.id, amount: String(amount) };
    const update = { $set: fields, $setOnInsert: { foundAt: now() } };
    await otherTokens(db).updateOne({ _id: account }, update, { upsert: true });
  }
  await otherTokens(db).deleteMany({ address, _id: { $nin: found.map(({ account }) => account) } });
}

export function otherTokensJob(deps: Deps): Job {
  const { chain, settings, now } = deps;
  const expectedEveryMs = settings.nodeLimits.callsPerMonth === null ? PAUSE_MS : EXPECTED_EVERY_MS;
  const roundPauseMs = pauseWithin(deps, ROUND_PART);
  let roundAt: Time | undefined;
  return {
    name: 'find-other-tokens',
    everyMs: PAUSE_MS,
    async run() {
      const expected = await claimSearch(deps, now() - expectedEveryMs, now() - HOUR);
      if (expected) {
        await search(deps, onBehalfOfOwner(chain, expected), expected).catch(unlessOverBudget);
      }
      if (isWithin(roundPauseMs, roundAt, now())) return;
      roundAt = now();
      const next = await claimSearch(deps, now() - HOUR);
      if (next) await search(deps, chain, next);
    },
  };
}

function inWholeUnits(amount: string, decimals: number): string {
  const digits = amount.padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  return `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, '');
}

export async function listOtherTokens(
  db: Connection,
  page: PageRequest,
): Promise<Page<OtherTokenView[]>> {
  const found = await findPage(otherTokens(db), {}, { by: 'foundAt', direction: -1 }, page);
  const owners = await publicProfiles(
    db,
    found.items.map(({ accountId }) => accountId),
  );
  const items = found.items.map(({ _id, address, accountId, mint, amount, decimals, foundAt }) => ({
    id: _id,
    address,
    handle: owners.get(accountId)?.handle ?? '',
    mint,
    amount: inWholeUnits(amount, decimals),
    foundAt: toIso(foundAt),
  }));
  return { ...found, items };
}
