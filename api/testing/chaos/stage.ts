// Two servers on one database and one chain, with traders to keep them busy.
import { join } from 'node:path';
import type { Connection } from 'mongoose';
import { pino } from 'pino';
import { audit } from '../../bench/programs.ts';
import type { Teardown } from '../../platform/async/teardown.ts';
import { readSettings } from '../../platform/config/settings.ts';
import { openDatabase } from '../../platform/db/database.ts';
import { findFreePort } from '../../platform/system/ports.ts';
import { openChain, type Chain } from '../../solana/index.ts';
import { Host } from './host.ts';
import { HunchProcess } from './hunch-process.ts';
import { Load } from './load.ts';
import { TappedNode } from './tapped-node.ts';

export interface Stage {
  servers: [HunchProcess, HunchProcess];
  node: TappedNode;
  load: Load;
  /** For looking from outside. */
  db: Connection;
  chain: Chain;
  /** What `hunch audit` prints. Throws unless it passes. */
  audit: () => Promise<string>;
}

export async function openStage(
  folder: string,
  mongoUri: string,
  teardown: Teardown,
): Promise<Stage> {
  const node = await TappedNode.start(join(folder, 'chain'), teardown);
  // This makes the treasury's key, and opens its account.
  const chain = await openChain({
    cluster: 'localnet',
    rpcUrl: node.urlFor(0),
    dataDir: folder,
    treasuryKeyFile: undefined,
    log: pino({ level: 'silent' }),
  });
  teardown.add(chain.close);
  const host = new Host(chain, node.urlFor('host'));

  async function server(number: number): Promise<HunchProcess> {
    const made = new HunchProcess({
      PORT: String(await findFreePort()),
      HUNCH_DATA_DIR: join(folder, `server-${number}`),
      MONGODB_URI: mongoUri,
      SOLANA_RPC_URL: node.urlFor(number),
      HUNCH_TREASURY_KEY_FILE: join(folder, 'treasury.json'),
      HUNCH_SESSION_SECRET: 'a secret for chaos, long enough to be accepted',
      HUNCH_STOP_HOLD_SECONDS: '0',
      ...host.env,
      HUNCH_DEMO: 'off',
      HUNCH_RATE_LIMITS: 'off',
      HUNCH_SPORTS_FEED_URL: 'off',
    });
    teardown.add(() => made.kill());
    await made.start();
    return made;
  }
  // At once, so that they also race to set the database up.
  const servers = await Promise.all([server(0), server(1)]);

  const { db, close } = await openDatabase(readSettings({ MONGODB_URI: mongoUri }));
  teardown.add(close);
  await host.start(db, teardown);
  const load = new Load([...servers], chain.practice!);
  teardown.add(() => load.abandon());
  return { servers, node, load, db, chain, audit: () => audit(servers[0].env) };
}
