// The clocks outside this process, against which its own is checked before it is believed.
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { StartupError } from '../../../platform/startup-error.ts';
import { HOUR, MINUTE, type Time } from '../../../shared/time.ts';
import { RpcError } from '../../../solana/index.ts';
import type { Deps } from '../../deps.ts';

interface Witness {
  name: string;
  toleranceMs: number;
  /** Null if it does not tell the time. */
  read: (deps: Deps) => Promise<Time | null>;
}

/** A cluster that runs finalizes several blocks in this time. */
const STALL_MS = 3_000;

async function databaseTime({ db }: Deps): Promise<Time | null> {
  const reply = await db.getClient().db(db.name).command({ hello: 1 });
  return reply.localTime instanceof Date ? reply.localTime.getTime() : null;
}

async function chainTime({ chain: { cluster, rpc }, clock }: Deps): Promise<Time | null> {
  // The practice chain goes by this machine's clock.
  if (cluster === 'localnet') return null;
  const { absoluteSlot } = await rpc.finalizedBlock();
  try {
    const seconds = await rpc.call('getBlockTime', [absoluteSlot], z.number().nullable());
    if (seconds === null) return null;
    const time = seconds * 1000;
    if (clock.wall() - time <= HOUR) return time;
    // The last block of a cluster or a node that has stopped says nothing of the present.
    await sleep(STALL_MS);
    return (await rpc.finalizedBlock()).absoluteSlot > absoluteSlot ? time : null;
  } catch (error) {
    if (error instanceof RpcError) return null;
    throw error;
  }
}

const WITNESSES: Witness[] = [
  // Every process shares it, so it also keeps them near each other.
  { name: "the database server's clock", toleranceMs: 2 * MINUTE, read: databaseTime },
  // Validators vote on a block's time, and a congested cluster falls behind by many minutes.
  { name: "the Solana node's last block", toleranceMs: HOUR, read: chainTime },
];

const toIso = (time: Time): string => new Date(time).toISOString();

/** Says which other clock contradicts this machine's wall clock, if one does. */
export async function objectionToWallClock(deps: Deps): Promise<string | undefined> {
  const { clock } = deps;
  if (!clock.isReal) return undefined;
  for (const { name, toleranceMs, read } of WITNESSES) {
    const theirs = await read(deps);
    const ours = clock.wall();
    if (theirs !== null && Math.abs(theirs - ours) > toleranceMs) {
      return `This machine's clock says ${toIso(ours)}, but ${name} says ${toIso(theirs)}.`;
    }
  }
  return undefined;
}

export async function requireRightClock(deps: Deps): Promise<void> {
  const objection = await objectionToWallClock(deps);
  if (objection) {
    throw new StartupError(
      `${objection} A wrong time would close markets for good. Correct the one that is wrong, then start again.`,
    );
  }
  // The wall clock may have been corrected since the process began, and is the one just checked.
  deps.clock.resetToWall();
}
