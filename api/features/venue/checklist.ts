// What is left before real money. Each step is read from the state of things: none is ticked by hand.
import { createdBy, markets } from '../../exchange/index.ts';
import { route, type Route } from '../../http/route.ts';
import { backupTime, continuousBackupOf } from '../../platform/db/backup-marks.ts';
import { readLook } from '../../platform/venue/index.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { DAY, toIsoOrNull } from '../../shared/time.ts';
import { STANDARD_LOOK } from '../../shared/venue/look.ts';
import type { ChecklistView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { demoAccounts, hasVerifiedOperator } from '../identity/index.ts';
import { listPages } from '../site/index.ts';
import { readHealth } from '../withdrawals/index.ts';

const BACKUP_FRESH_MS = 7 * DAY;

async function treasuryState(deps: Deps): Promise<ChecklistView['treasury']['state']> {
  if (deps.settings.cluster === 'localnet') return 'practice';
  try {
    const { frozen, lowOnSol } = await readHealth(deps);
    if (frozen) return 'frozen';
    return lowOnSol ? 'needs_sol' : 'ready';
  } catch (error) {
    deps.log.warn({ err: error }, 'The checklist could not read the treasury');
    return 'unreachable';
  }
}

async function checkTreasury(deps: Deps): Promise<ChecklistView['treasury']> {
  const state = await treasuryState(deps);
  return { done: state === 'ready', state, address: deps.chain.depositAddress };
}

/** A mail server that accepts a message may yet lose it, so the proof is a link that was opened. */
async function checkMail({ db, mail }: Deps): Promise<ChecklistView['mail']> {
  if (mail.delivery !== 'smtp') return { done: false, state: 'off', failure: null };
  const outage = await mail.outage();
  if (outage) return { done: false, state: 'failing', failure: outage.reason };
  const done = await hasVerifiedOperator(db);
  return { done, state: done ? 'ready' : 'untested', failure: null };
}

async function readContinuous({
  db,
  settings,
  now,
}: Deps): Promise<ChecklistView['backups']['continuous']> {
  const { state, copiedAt } = await continuousBackupOf(db, settings, now());
  return { state, copiedAt: toIsoOrNull(copiedAt) };
}

/** A copy by hand is enough only for practice money. */
async function checkBackups(deps: Deps): Promise<ChecklistView['backups']> {
  const continuous = await readContinuous(deps);
  const last = await backupTime(deps.db, 'last_backup');
  const isRecent = last !== undefined && deps.now() - last < BACKUP_FRESH_MS;
  const done = continuous.state === 'current' || (continuous.state === 'off' && isRecent);
  return { done, lastTakenAt: toIsoOrNull(last), continuous };
}

async function checkLegalPages(deps: Deps): Promise<ChecklistView['legalPages']> {
  const pages = await listPages(deps);
  const done = pages.every(({ source }) => source !== 'unread' && source !== 'broken_file');
  return { done, pages };
}

async function checkMarkets({ db }: Deps): Promise<ChecklistView['markets']> {
  const open = { status: 'active', resolver: 'creator', hidden: false } as const;
  const demos = (await demoAccounts(db)).map(createdBy);
  const count = await markets
    .model(db)
    .countDocuments(demos.length > 0 ? { ...open, $nor: demos } : open);
  return { done: count > 0, count };
}

export function checklistRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.continuousBackup, () => readContinuous(deps)),
    route(endpoints.checklist, async () => ({
      look: { done: (await readLook(deps.db)).lookVersion !== STANDARD_LOOK.lookVersion },
      treasury: await checkTreasury(deps),
      mail: await checkMail(deps),
      backups: await checkBackups(deps),
      legalPages: await checkLegalPages(deps),
      markets: await checkMarkets(deps),
    })),
  ];
}
